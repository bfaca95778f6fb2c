import { tools, type Holding } from '@shared/crib/tools';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { pileCell } from '@renderer/features/stock/ledger/piles';
import { loseAction } from '../approvals/losses';
import { ToolLink } from '../ledger/drawer-links';
import { HandOverDialog, ParkDialog, ReturnDialog } from './held-tools';

function LoanState({ holding: { claimed, overdue } }: { holding: Holding }) {
  const t = useT();
  if (claimed) return <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>;
  return overdue ? <ColourTag colour="red">{t('tool.overdue')}</ColourTag> : <span className="muted">-</span>;
}

export default function HoldingsPage() {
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

  return (
    <ListPage
      source={tools.holdings}
      exportRoute={tools.exportHoldings}
      rowActions={(holding) =>
        !holding.claimed && (holding.holderId === user.userId || can('cutter:tool:onBehalf')) ? actionsOf(holding) : []
      }
      cells={{
        productName: pileCell(['condition']),
        overdue: (holding) => <LoanState holding={holding} />,
        code: ({ code }) => <ToolLink code={code} />,
      }}
      emptyHint={t('tool.noneOut')}
    />
  );
}
