import { supplierPrices } from '@shared/catalogue/prices';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DataTable } from '@renderer/kit/list/DataTable';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useOfferTable } from './offer-table';
import type { Offer } from './PriceForm';
import { PriceHistory } from './PriceHistory';

const { list } = supplierPrices;

/** The section of a product's page that compares its suppliers, the cheapest first. */
export function SuppliersCompared({ productId, product }: { productId: number; product: string }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { priceColumns, add, rowActions, cells } = useOfferTable({ productId });
  const { data } = useRead(list, { productId, pageSize: 100 }, { enabled: can(list), quiet: true });
  if (!data?.total) return null;

  const rank = ({ price, supplierEnabled }: Offer) => (supplierEnabled && price) || Number.MAX_VALUE;
  const rows = data.rows.toSorted((a, b) => rank(a) - rank(b));
  const prices = rows.flatMap((row) => (row.supplierEnabled && row.price) || []);
  const [least = 0] = prices;
  const keys = ['supplierName', 'supplierCode', ...priceColumns, 'leadDays', 'validFrom', 'nextPrice'];
  const columns = keys
    .flatMap((key) => list.table.columns.find((column) => column.key === key) ?? [])
    .map((column) => ({
      ...column,
      title: t.field(list.area, column.key),
      ...(column.key === 'supplierName' && { width: 320 }),
    }));

  const supplierName = ({ supplierId, supplierName: name, isUsual, supplierEnabled, price }: Offer) => (
    <>
      <RecordLink kind="supplier" id={supplierId}>
        {name}
      </RecordLink>{' '}
      {isUsual && <ColourTag colour="blue">{t('supplierPrice.usual')}</ColourTag>}{' '}
      {!supplierEnabled && <ColourTag colour="red">{t('product.page.disabled')}</ColourTag>}
      {supplierEnabled && !!price && price > least && (
        <span className="muted">{`+${((price / least - 1) * 100).toFixed(1)}%`}</span>
      )}
      {supplierEnabled && price === least && prices.some((other) => other > least) && (
        <ColourTag colour="green">{t('supplierPrice.cheapest')}</ColourTag>
      )}
    </>
  );
  const history = {
    label: t('supplierPrice.history'),
    run: () => show(<PriceHistory of={{ productId }} title={product} />),
  };
  return (
    <Panel
      title={t('supplierPrice.compared')}
      className="record-wide"
      extra={<ActionButtons actions={[{ ...add, primary: false }, history]} />}
    >
      <DataTable
        rowKey="key"
        columns={columns}
        rows={rows}
        cells={{ ...cells, supplierName }}
        rowActions={rowActions}
      />
    </Panel>
  );
}
