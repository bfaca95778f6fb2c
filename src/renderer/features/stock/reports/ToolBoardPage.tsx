import type { ReceivedRow } from '@shared/core/api/list';
import { boardColumns, toolBoard } from '@shared/stock/tool-board';
import { useT } from '@renderer/state/i18n';
import { boardList } from './board-lists';
import { Count } from './cells';
import { NameIn } from '@renderer/kit/RecordLink';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { useCabinetColumns } from '../ledger/use-has-cabinets';

const counts = boardColumns.map((column) => {
  const cell = (row: ReceivedRow<typeof toolBoard.list>) => (
    <Count value={row[column]} {...boardList(column, row.productId)} />
  );
  return [column, cell] as const;
});

const holders = (row: ReceivedRow<typeof toolBoard.list>) => (
  <span className="muted" title={row.holders}>
    {row.heldBy.length === 0 && '-'}
    {row.heldBy.map((holder) => (
      <span key={holder.holderId}>
        <NameIn row={holder} field="holderName" /> ×{holder.quantity}{' '}
      </span>
    ))}
  </span>
);

const slotColumns = ['inSlots'];

export default function ToolBoardPage() {
  const t = useT();
  return (
    <ReportPage
      report={toolBoard}
      omit={useCabinetColumns(slotColumns)}
      cells={{ ...Object.fromEntries(counts), holders }}
      note={t('toolBoard.note')}
      emptyHint={t('toolBoard.empty')}
    />
  );
}
