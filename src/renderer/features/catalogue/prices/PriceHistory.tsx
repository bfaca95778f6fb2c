import { priceSources, priceStates, supplierPrices } from '@shared/catalogue/prices';
import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import type { Received } from '@shared/core/api/route';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { formatUnitPrice } from '@renderer/kit/format';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import type { Offer } from './PriceForm';
import { useTaxBasis } from './tax-basis';

type Entry = Received<typeof supplierPrices.history>[number];

const col = columnBuilder<keyof Entry>();
const columns = [
  col.date('validFrom', { width: 170 }),
  col.text('supplierName', { width: 170 }),
  col.unitPrice('price', { width: 90 }),
  col.unitPrice('net', { width: 96 }),
  col.unitPrice('tax', { width: 80 }),
  col.unitPrice('gross', { width: 90 }),
  col.number('change', { width: 76, sparse: true }),
  col.choice('source', priceSources),
  col.text('reference', { width: 120, sparse: true }),
  col.text('actorName', { width: 96, sparse: true }),
];

interface Props {
  /** With a supplier, only its prices. */
  of: Pick<Offer, 'productId'> & Partial<Offer>;
  title: string;
}

export function PriceHistory({ of: { productId, supplierId }, title }: Props) {
  const t = useT();
  const query = useRead(supplierPrices.history, { productId, supplierId });
  const omitted = [...(useTaxBasis()?.side ? ['price'] : ['net', 'tax', 'gross']), supplierId && 'supplierName'];
  const shown = columns
    .filter(({ key }) => !omitted.includes(key))
    .map((column) => ({ ...column, title: t.field('supplierPrice', column.key) }));
  const withdraw = ({ priceId, price, supplierName: name }: Entry) =>
    !!priceId &&
    command(
      t('action.remove'),
      supplierPrices.withdraw,
      { priceId },
      { danger: true, confirm: t('supplierPrice.withdrawQuestion', { name, price: formatUnitPrice(price) }) },
    );
  return (
    <Dialog title={`${t('supplierPrice.history')} · ${title}`} width={supplierId ? 960 : 1120} footer={null}>
      <Loaded query={query}>
        {(rows) => (
          <PagedTable
            rowKey="key"
            columns={shown}
            rows={rows}
            empty={t('supplierPrice.noHistory')}
            rowActions={(row) => [withdraw(row)]}
            cells={{
              validFrom: ({ validFrom, state }) => (
                <>
                  {validFrom ?? t('supplierPrice.atFirst')} {state && <StatusTag choices={priceStates} value={state} />}
                </>
              ),
              change: ({ change }) => !!change && `${change > 0 ? '+' : ''}${change}%`,
            }}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

export const historyOf = (offer: Offer) => (
  <PriceHistory of={offer} title={`${productTitle(offer)} · ${offer.supplierName}`} />
);
