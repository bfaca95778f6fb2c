import { tools, type Holding } from '@shared/crib/tools';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { pileCell } from '@renderer/features/stock/ledger/piles';
import { ToolLink } from '../ledger/drawer-links';
import { useHoldingActions } from './holding-actions';
import { OverdueTag } from './OverdueTag';

function LoanState({ holding }: { holding: Holding }) {
  const t = useT();
  if (holding.claimed) return <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>;
  return holding.overdue ? <OverdueTag of={holding} /> : <span className="muted">-</span>;
}

export default function HoldingsPage() {
  const t = useT();
  const actionsOf = useHoldingActions();
  return (
    <ListPage
      source={tools.holdings}
      exportRoute={tools.exportHoldings}
      rowActions={actionsOf}
      cells={{
        productName: pileCell(['condition']),
        overdue: (holding) => <LoanState holding={holding} />,
        code: ({ code }) => <ToolLink code={code} />,
      }}
      emptyHint={t('tool.noneOut')}
    />
  );
}
