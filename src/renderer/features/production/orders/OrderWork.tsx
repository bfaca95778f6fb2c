import { Tabs } from 'antd';
import { useState } from 'react';
import { columnBuilder } from '@shared/core/api/columns';
import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import type { LotRow } from '@shared/production/lot-rows';
import { productionOrders, type ProductionOrderDetails } from '@shared/production/orders';
import { outputReports } from '@shared/production/output';
import { productionPlans } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DataTable, type DataTableProps } from '@renderer/kit/list/DataTable';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Pager } from '@renderer/kit/list/Pager';
import { useColumns } from '@renderer/kit/list/use-columns';
import { defaultPageSize, useList } from '@renderer/kit/list/use-list';
import { Loaded } from '@renderer/kit/Loaded';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { lotCells } from '../lots/cells';
import { canShip, useLotActions } from '../lots/lot-actions';
import { reportCells, useReportActions } from '../output/report-actions';
import { planCells } from '../plans/cells';
import { usePlanActions } from '../plans/plan-actions';

type ListProps<R extends AnyListRoute> = Pick<
  DataTableProps<ReceivedRow<R> & object>,
  'cells' | 'rowActions' | 'empty'
> & {
  source: R;
  order: ProductionOrderDetails;
};

/** An order's rows of another page's list, without the columns that would only repeat the order. */
function ListOfOrder<R extends AnyListRoute>({ source, order, ...table }: ListProps<R>) {
  const list = useList(source, { fixed: { orderId: order.id }, embedded: true });
  const { total, pageNum, pageSize, setPage } = list;
  const repeated = ['orderCode', 'partName', order.steps.length === 1 && 'operation'];
  const columns = useColumns(source).shown.filter(({ key }) => !repeated.includes(key));
  return (
    <Loaded query={list.query}>
      {() => (
        <>
          <DataTable {...table} columns={columns} rows={list.rows as (ReceivedRow<R> & object)[]} />
          {total > defaultPageSize && <Pager total={total} pageNum={pageNum} pageSize={pageSize} onChange={setPage} />}
        </>
      )}
    </Loaded>
  );
}

const col = columnBuilder<keyof LotRow>();
const lotColumns = [
  col.text('lotCode', { width: 170 }),
  col.time('madeAt', { width: 160 }),
  ...(['reported', 'awaiting', 'rework', 'rejected', 'toStock', 'inStock', 'shipped'] as const).map((key) =>
    col.number(key, { width: 64 }),
  ),
];

function Lots({ order: { id, own } }: { order: ProductionOrderDetails }) {
  const t = useT();
  const query = useRead(productionOrders.lots, { id });
  const { inspect, reworked, stockIn, ship, holdOrRelease } = useLotActions();
  const Table = (query.data?.length ?? 0) > 10 ? PagedTable : DataTable;
  return (
    <Loaded query={query}>
      {(lots) => (
        <Table<LotRow>
          columns={lotColumns.map((column) => ({ ...column, title: t.field('lot', column.key) }))}
          rows={lots}
          cells={lotCells}
          rowActions={(lot) =>
            !own
              ? []
              : [
                  lot.awaiting > 0 && inspect(lot),
                  lot.rework > 0 && reworked(lot),
                  lot.toStock > 0 && stockIn(lot),
                  canShip(lot) && ship([lot]),
                  holdOrRelease(lot),
                ]
          }
          empty={t('productionOrder.none.lots')}
        />
      )}
    </Loaded>
  );
}

/** The oldest lot first, as in the list of finished goods. */
function ShipTogether({ id }: { id: number }) {
  const t = useT();
  const { ship } = useLotActions();
  const lots = useRead(productionOrders.lots, { id }).data?.filter(canShip).toReversed() ?? [];
  return <ActionButtons actions={[lots.length > 1 && { ...ship(lots), label: t('goods.shipTogether') }]} />;
}

/** An order's plans, reports and lots, each with what can be done next. It opens on the lots once there are any. */
export function OrderWork({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const can = useCan();
  const planActions = usePlanActions();
  const reportActions = useReportActions();
  const seesPlans = can(productionPlans.list.permission);
  const [first] = useState(order.reported > 0 || !seesPlans ? 'lots' : 'plans');
  const items = [
    seesPlans && {
      key: 'plans',
      label: t('productionOrder.tab.plans'),
      children: (
        <ListOfOrder
          source={productionPlans.list}
          order={order}
          cells={planCells}
          rowActions={(plan) => planActions(plan).slice(0, order.own ? undefined : 1)}
          empty={t('productionOrder.none.plans')}
        />
      ),
    },
    can(outputReports.list.permission) && {
      key: 'reports',
      label: t('productionOrder.tab.reports'),
      children: (
        <ListOfOrder
          source={outputReports.list}
          order={order}
          cells={reportCells}
          rowActions={reportActions}
          empty={t('productionOrder.none.reports')}
        />
      ),
    },
    { key: 'lots', label: t('productionOrder.tab.lots'), children: <Lots order={order} /> },
  ];
  return (
    <div className="panel order-work">
      <Tabs defaultActiveKey={first} items={items.filter((item) => item !== false)} />
      <div className="order-work-extra">{order.own && <ShipTogether id={order.id} />}</div>
    </div>
  );
}
