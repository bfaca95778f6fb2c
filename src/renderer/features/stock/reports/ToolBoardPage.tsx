import type { ReceivedRow } from '@shared/core/api/list';
import { boardColumns, toolBoard, type BoardColumn } from '@shared/stock/tool-board';
import type { PageKey } from '@renderer/kit/module';
import { useT } from '@renderer/state/i18n';
import { Count } from './cells';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { useCabinetColumns } from '../ledger/use-has-cabinets';

const lists: Record<BoardColumn, [PageKey, Record<string, string>?]> = {
  inSlots: ['inventory'],
  inStorerooms: ['stores'],
  inUse: ['holdings'],
  parked: ['storage'],
  toAudit: ['records', { status: 'unconfirmed' }],
  toPutBack: ['returns', { nextStep: 'putBack' }],
  toGrind: ['regrinding', { stage: 'waiting' }],
  atGrinder: ['regrinding', { stage: 'atGrinder' }],
  scrap: ['records', { status: 'scrap' }],
};

const counts = boardColumns.map((column) => {
  const [to, filters] = lists[column];
  const cell = (row: ReceivedRow<typeof toolBoard.list>) => (
    <Count value={row[column]} to={to} filters={{ ...filters, productId: row.productId }} />
  );
  return [column, cell] as const;
});

const slotColumns = ['inSlots'];

export default function ToolBoardPage() {
  const t = useT();
  return (
    <ReportPage
      report={toolBoard}
      omit={useCabinetColumns(slotColumns)}
      cells={Object.fromEntries(counts)}
      note={t('toolBoard.note')}
      emptyHint={t('toolBoard.empty')}
    />
  );
}
