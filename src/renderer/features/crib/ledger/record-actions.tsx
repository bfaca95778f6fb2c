import { productTitle } from '@shared/catalogue/products';
import { losses } from '@shared/crib/losses';
import type { ToolRecord } from '@shared/crib/records';
import type { PileRow } from '@shared/stock/piles';
import { canMove } from '@shared/stock/tool-flow';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { ToolLabels } from '@renderer/features/stock/ledger/ToolLabels';
import { FoundDialog, loseAction } from '../approvals/losses';

const asPile = (record: ToolRecord): PileRow => ({
  ...record,
  quantity: 1,
  claimed: record.frozen,
  value: record.cost,
  since: record.receivedAt,
});

/** What can be done with one tool, in the list and in its drawer. */
export function useRecordActions() {
  const t = useT();
  const { show } = usePage();
  return (record: ToolRecord): MaybeAction[] => [
    { label: t('record.label'), run: () => show(<ToolLabels tools={[record]} />) },
    !record.frozen && canMove(record.status, 'lose', 'lost') && loseAction(asPile(record), show),
    record.status === 'lost' && {
      label: t('action.found'),
      permission: losses.found.permission,
      run: () => show(<FoundDialog code={record.code} product={productTitle(record)} />),
    },
  ];
}
