import { Segmented } from 'antd';
import { useMemo } from 'react';
import { columnBuilder } from '@shared/core/api/columns';
import type { ReceivedRow } from '@shared/core/api/list';
import { dateFormat } from '@shared/core/time';
import { costLookups, pieceCost, pieceGroupings, usualMonths } from '@shared/tooling/piece-cost';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useList } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { perPieceCells } from './per-piece-cells';
import { PieceCostDrawer } from './PieceCostDrawer';
import './cost.css';

type Row = ReceivedRow<typeof pieceCost.list>;

const col = columnBuilder();
const searched = [
  col.date('period', { history: true }),
  col.text('partName', { pick: { field: 'partId', from: costLookups.parts } }),
  col.text('operationName', { pick: { field: 'operationId', from: costLookups.operations } }),
];

export default function PieceCostPage() {
  const t = useT();
  const { show } = usePage();
  const { params, change } = useAddress();
  const groupBy = choiceIn(params, 'by', pieceGroupings) ?? 'part';
  const list = useList(pieceCost.list, { fixed: { groupBy } });
  const totals = useTotals(pieceCost.totals, { ...list.filters, groupBy });
  const today = useToday();
  const [beginTime, endTime] = [today.startOf('month').subtract(usualMonths - 1, 'month'), today].map((day) =>
    day.format(dateFormat),
  );
  const filters = useMemo(() => ({ beginTime, endTime, ...list.filters }), [beginTime, endTime, list.filters]);

  const narrowTo = ({ partId, operationId }: Row, by: 'operation' | 'month') => ({
    label: t(`pieceCost.by.${by}`),
    run() {
      list.setFilters({ ...list.filters, partId, ...(operationId && { operationId }) });
      change({ by });
    },
  });
  const details = (row: Row) => ({
    label: t('pieceCost.details'),
    run: () => show(<PieceCostDrawer row={row} filters={list.filters} />),
  });

  return (
    <>
      <QueryForm
        columns={searched.map((column) => ({ ...column, title: t.field('pieceCost', column.key) }))}
        filters={filters}
        onSearch={list.setFilters}
      />
      <ListPanel
        source={pieceCost.list}
        list={list}
        exportRoute={pieceCost.export}
        totals={totals}
        cells={perPieceCells}
        rowActions={(row) => [
          details(row),
          groupBy === 'part' && !!row.partId && narrowTo(row, 'operation'),
          !!row.operationId && narrowTo(row, 'month'),
        ]}
        note={
          <span className="piece-cost-note">
            <Segmented
              aria-label={t('cost.grouping')}
              value={groupBy}
              options={pieceGroupings.map((value) => ({ value, label: t(`pieceCost.by.${value}`) }))}
              onChange={(by) => change({ by })}
            />
            {t('pieceCost.note')}
          </span>
        }
        emptyHint={t('cost.empty')}
      />
    </>
  );
}
