import { Form, Segmented } from 'antd';
import { useMemo } from 'react';
import { products, productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import type { ReceivedRow } from '@shared/core/api/list';
import { dateFormat } from '@shared/core/time';
import { machineOptions } from '@shared/plant/machines';
import { productionLookups } from '@shared/production/lookups';
import { lookups } from '@shared/system/lookups';
import { costGroupings, groupedBy, toolCost, type CostGrouping } from '@shared/tooling/cost';
import { useRead } from '@renderer/api/queries';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { presetRange } from '@renderer/kit/inputs/day-ranges';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useList, type Filters } from '@renderer/kit/list/use-list';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { Count } from '@renderer/features/stock/reports/cells';
import './cost.css';

const mostBars = 10;

function CostChart({ by, filters }: { by: CostGrouping; filters: Filters }) {
  const t = useT();
  const { data } = useRead(toolCost[by].list, { ...filters, pageSize: mostBars }, { keepPrevious: true, quiet: true });
  const title = t('cost.highest', { count: mostBars });
  return (
    <Panel title={title} className="cost-chart">
      {data && (
        <Chart
          kind="bars"
          money
          label={title}
          empty={t('kit.noRows')}
          categories={data.rows.map(
            (row) => row.holderName ?? row.machineName ?? row.orderCode ?? row.orgName ?? productTitle(row),
          )}
          series={[
            { name: t('cost.field.cost'), colour: chartColours.blue, values: data.rows.map(({ cost }) => cost) },
          ]}
        />
      )}
      <p className="muted">{t('cost.note')}</p>
    </Panel>
  );
}

// Every grouping is searched by the same fields, which are therefore not its columns.
const col = columnBuilder();
const searched = [
  col.date('period', { history: true }),
  col.text('orgName', { pick: { field: 'orgId', from: lookups.orgs } }),
  col.text('productName', { pick: { field: 'productId', from: products.options } }),
  col.text('holderName', { pick: { field: 'holderId', from: lookups.users } }),
  col.text('machineName', { pick: { field: 'machineId', from: machineOptions } }),
  col.text('orderCode', { pick: { field: 'orderId', from: productionLookups.orders } }),
];

const namedBy = {
  person: 'holderName',
  org: 'orgName',
  machine: 'machineName',
  order: 'orderCode',
  product: 'productName',
} as const;

type Row = ReceivedRow<(typeof toolCost)[CostGrouping]['list']>;

const months = ['thisMonth', 'lastMonth'] as const;

/** The two periods that are asked for most, one click away. */
function MonthChoice({ filters, onChange }: { filters: Filters; onChange: (filters: Filters) => void }) {
  const t = useT();
  const today = useToday();
  return (
    <Form.Item>
      <Segmented
        block
        aria-label={t.field('cost', 'period')}
        value={filters.dates ?? ''}
        options={months.map((value) => ({ value, label: t(`kit.range.${value}`) }))}
        onChange={(chosen) => {
          const [beginTime, endTime, dates] = presetRange(chosen as (typeof months)[number], today);
          onChange({ ...filters, beginTime, endTime, dates });
        }}
      />
    </Form.Item>
  );
}

export default function CostPage() {
  const t = useT();
  const { params, change } = useAddress();
  const by = choiceIn(params, 'by', costGroupings) ?? 'person';
  const report = toolCost[by];
  const list = useList(report.list);
  const totals = useTotals(report.totals, list.filters);
  const today = useToday().format(dateFormat);
  const filters = useMemo(() => {
    const isThisMonth = !list.filters.beginTime && !list.filters.endTime;
    const thisMonth = { beginTime: `${today.slice(0, 8)}01`, endTime: today };
    return { ...thisMonth, ...(isThisMonth && { dates: 'thisMonth' }), ...list.filters };
  }, [today, list.filters]);

  function groupBy(next: CostGrouping) {
    change({ by: next });
    list.setSort(undefined);
  }

  const finer = by === 'product' ? 'person' : 'product';
  const breakDown = ({ id }: Row) => ({
    label: t(`cost.by.${finer}`),
    run() {
      list.setFilters({ ...list.filters, [groupedBy[by]]: id });
      groupBy(finer);
    },
  });
  const nameCell = (row: Row) => (
    <span title={row[namedBy[by]]}>
      {by === 'org' ? (
        row.orgName
      ) : (
        <RecordLink kind={by} id={row.id}>
          {row[namedBy[by]]}
        </RecordLink>
      )}
    </span>
  );

  const grouping = (
    <Segmented
      aria-label={t('cost.grouping')}
      value={by}
      options={costGroupings.map((value) => ({ value, label: t(`cost.by.${value}`) }))}
      onChange={groupBy}
    />
  );

  return (
    <>
      <QueryForm
        columns={searched.map((column) => ({ ...column, title: t.field('cost', column.key) }))}
        filters={filters}
        onSearch={list.setFilters}
      >
        <MonthChoice filters={filters} onChange={list.setFilters} />
      </QueryForm>
      <div className="cost-report">
        <ListPanel
          source={report.list}
          list={list}
          exportRoute={report.export}
          totals={totals}
          cells={{
            taken: ({ id, taken }) =>
              id === 0 ? (
                formatNumber(taken)
              ) : (
                <Count
                  value={taken}
                  to="ledger"
                  filters={{ ...filters, [groupedBy[by]]: id, action: 'take', inReports: true }}
                />
              ),
            [namedBy[by]]: nameCell,
            share: ({ share }) => formatMoney(share),
          }}
          rowActions={(row) => [row.id !== 0 && breakDown(row)]}
          note={grouping}
          emptyHint={t('cost.empty')}
        />
        <CostChart by={by} filters={list.filters} />
      </div>
    </>
  );
}
