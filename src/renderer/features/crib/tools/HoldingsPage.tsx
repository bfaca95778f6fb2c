import { tools } from '@shared/crib/tools';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ReturnDialog } from './ReturnDialog';

export default function HoldingsPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  return (
    <ListPage
      source={tools.holdings}
      exportRoute={tools.exportHoldings}
      rowActions={(holding) => [
        (holding.holderId === user.userId || can('cutter:tool:onBehalf')) && {
          label: t('action.return'),
          permission: tools.return.permission,
          run: () => show(<ReturnDialog holding={holding} />),
        },
      ]}
      emptyHint={t('tool.noneOut')}
    />
  );
}
