import { Segmented } from 'antd';
import { useMemo } from 'react';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { columnBuilder } from '@shared/core/api/columns';
import { dateFormat } from '@shared/core/time';
import { consignment, consignmentEntries, owedKinds } from '@shared/purchasing/consignment';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useList, type Filters } from '@renderer/kit/list/use-list';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { Count } from '@renderer/features/stock/reports/cells';

const views = ['products', 'entries'] as const;

const col = columnBuilder();
const searched = [
  col.date('period', { history: true }),
  col.text('supplierName', { pick: { field: 'supplierId', from: suppliers.options } }),
  col.text('productName', { pick: { field: 'productId', from: products.options } }),
];

interface SearchProps {
  list: { filters: Filters; setFilters: (filters: Filters) => void };
  byKind?: boolean;
}

/** Shows the dates that the server takes when none are chosen. */
function Search({ list, byKind }: SearchProps) {
  const t = useT();
  const today = useToday().format(dateFormat);
  const filters = useMemo(
    () => ({ beginTime: `${today.slice(0, 8)}01`, endTime: today, ...list.filters }),
    [today, list.filters],
  );
  const columns = byKind ? [...searched, col.choice('kind', owedKinds)] : searched;
  return (
    <QueryForm
      columns={columns.map((column) => ({ ...column, title: t.field('consignment', column.key) }))}
      filters={filters}
      onSearch={list.setFilters}
    />
  );
}

function ViewChoice({ view }: { view: (typeof views)[number] }) {
  const t = useT();
  const { change } = useAddress();
  return (
    <Segmented
      aria-label={t('consignment.title')}
      value={view}
      options={views.map((value) => ({ value, label: t(`consignment.view.${value}`) }))}
      onChange={(next) => change({ view: next })}
    />
  );
}

function Products() {
  const t = useT();
  const list = useList(consignment.list);
  const behind = (
    value: number,
    kind: string,
    { supplierId, productId }: { supplierId: number; productId: number },
  ) => (
    <Count value={value} to="consignment" filters={{ ...list.filters, view: 'entries', supplierId, productId, kind }} />
  );
  return (
    <>
      <Search list={list} />
      <ListPanel
        source={consignment.list}
        list={list}
        exportRoute={consignment.export}
        totals={useTotals(consignment.totals, list.filters)}
        cells={{ used: (row) => behind(row.used, 'used', row), lost: (row) => behind(row.lost, 'lost', row) }}
        note={<ViewChoice view="products" />}
        emptyHint={t('consignment.empty')}
      />
    </>
  );
}

function Entries() {
  const t = useT();
  const list = useList(consignmentEntries.list);
  return (
    <>
      <Search list={list} byKind />
      <ListPanel
        source={consignmentEntries.list}
        list={list}
        exportRoute={consignmentEntries.export}
        totals={useTotals(consignmentEntries.totals, list.filters)}
        cells={{ movementId: ({ movementId }) => `#${movementId}` }}
        note={<ViewChoice view="entries" />}
        emptyHint={t('consignment.noEntries')}
      />
    </>
  );
}

export default function ConsignmentPage() {
  return choiceIn(useAddress().params, 'view', views) === 'entries' ? <Entries /> : <Products />;
}
