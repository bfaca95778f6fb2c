import { tools, type Holding } from '@shared/crib/tools';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { loseAction } from '../approvals/losses';
import { HandOverDialog, ParkDialog, ReturnDialog } from './held-tools';

export function useHoldingActions() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  const actionsOf = (holding: Holding) => [
    {
      label: t('action.return'),
      permission: tools.return.permission,
      run: () => show(<ReturnDialog holding={holding} />),
    },
    { label: t('action.park'), permission: tools.park.permission, run: () => show(<ParkDialog holding={holding} />) },
    can(tools.take) && {
      label: t('movement.action.handOver'),
      permission: tools.handOver.permission,
      run: () => show(<HandOverDialog holding={holding} />),
    },
    loseAction(holding, show),
  ];

  return (holding: Holding) =>
    !holding.claimed && (holding.holderId === user.userId || can('cutter:tool:onBehalf')) ? actionsOf(holding) : [];
}
