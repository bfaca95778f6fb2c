import type { ReceivedRow } from '@shared/core/api/list';
import { boardColumns, toolBoard, type BoardColumn } from '@shared/stock/tool-board';
import type { LinkedPage } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '@renderer/features/crib/links';
import { Count, productCell } from './cells';
import { ReportPage } from '@renderer/kit/report/ReportPage';

const lists: Record<BoardColumn, [LinkedPage, Record<string, string>?]> = {
  inSlots: [cribLinks.inventory],
  inStorerooms: [cribLinks.stores],
  inUse: [cribLinks.holdings],
  parked: [cribLinks.storage],
  toAudit: [cribLinks.records, { status: 'unconfirmed' }],
  toPutBack: [cribLinks.returns, { nextStep: 'putBack' }],
  toGrind: [cribLinks.regrinding, { stage: 'waiting' }],
  atGrinder: [cribLinks.regrinding, { stage: 'atGrinder' }],
  scrap: [cribLinks.records, { status: 'scrap' }],
};

const counts = boardColumns.map((column) => {
  const [to, filters] = lists[column];
  const cell = (row: ReceivedRow<typeof toolBoard.list>) => (
    <Count value={row[column]} to={to} filters={{ ...filters, productId: row.productId }} />
  );
  return [column, cell] as const;
});

export default function ToolBoardPage() {
  const t = useT();
  return (
    <ReportPage
      report={toolBoard}
      cells={{ productName: productCell, ...Object.fromEntries(counts) }}
      note={t('toolBoard.note')}
      emptyHint={t('toolBoard.empty')}
    />
  );
}
