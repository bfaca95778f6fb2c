// A supplier's list: the products that it has prices for, and those whose usual supplier it is.
import { sql } from 'kysely';
import { supplierPrices } from '@shared/catalogue/prices';
import { splitTax, type TaxSide } from '@shared/catalogue/tax';
import type { Parsed } from '@shared/core/api/route';
import { amountOf, piecePriceOf, unitPricesPerFen } from '@shared/core/unit-prices';
import type { Work } from '@server/core/context';
import { findRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { folded } from '@server/core/excel/tidy';
import { listing } from '@server/core/lists/listing';
import { found, Refusal } from '@server/core/refusal';
import { isUnmerged } from '../merged';
import { productLabel, productNameColumns } from '../products';
import {
  alignPrices,
  beginHistory,
  enterPrice,
  followProduct,
  holdingOn,
  listProduct,
  pricesOf,
  todayOf,
  type Offer,
} from './price-book';
import { sideOf } from './tax-basis';
import { listedPriceSql, taxBasisOf, taxRateSql, termsOf } from './terms';

type Basis = Awaited<ReturnType<typeof taxBasisOf>>;

/** A price that was quoted with or without tax, as the factory stores it. */
export const inBasis = (price: number, quoted: TaxSide, rate: number, basis: TaxSide) =>
  splitTax(price, rate, quoted === 'gross')[basis];

/** A price that was quoted as 35.00 with tax shows so again, and not as the 35.0001 that its stored net comes to. */
export function taxedOf(price: number | null, taxRate: number, basis: Basis) {
  if (!basis || price === null) return { net: null, tax: null, gross: null, taxRate: null };
  const [own, other] = basis.withTax ? (['gross', 'net'] as const) : (['net', 'gross'] as const);
  const parts = splitTax(price, taxRate, basis.withTax);
  const inFen = amountOf(1, parts[other]) * unitPricesPerFen;
  if (inBasis(inFen, other, taxRate, own) === price) parts[other] = inFen;
  return { ...parts, tax: parts.gross - parts.net, taxRate };
}

const pairs = sql<Offer>`(select "productId", "supplierId" from "supplierProduct"
  union select id, "supplierId" from product where "supplierId" is not null)`;

const ofPair = sql`from "supplierPrice" as listed
  where listed."productId" = product.id and listed."supplierId" = supplier.id`;

const offerRows = listing(
  supplierPrices.list,
  {
    query(reading) {
      const today = todayOf(reading);
      const isUsual = sql`product."supplierId" = supplier.id`;
      const next = sql`${ofPair} and listed."validFrom" > ${today} order by listed."validFrom", listed.id desc limit 1`;
      return reading.db
        .selectFrom(pairs.as('pair'))
        .innerJoin('product', 'product.id', 'pair.productId')
        .innerJoin('supplier', 'supplier.id', 'pair.supplierId')
        .leftJoin('supplierProduct as offer', (join) =>
          join.onRef('offer.productId', '=', 'product.id').onRef('offer.supplierId', '=', 'supplier.id'),
        )
        .where(isUnmerged)
        .select([...productNameColumns, 'product.materialCode', 'pair.productId', 'pair.supplierId'])
        .select(['supplier.name as supplierName', 'supplier.enabled as supplierEnabled'])
        .select([
          sql<string>`product.id || '-' || supplier.id`.as('key'),
          sql<string>`coalesce(offer."supplierCode", '')`.as('supplierCode'),
          sql<number>`case when ${isUsual} then 1 else 0 end`.as('isUsual'),
          sql<number | null>`nullif(coalesce(${listedPriceSql(today)},
            case when ${isUsual} then product.price end), 0)`.as('price'),
          sql<string | null>`(select nullif(max(listed."validFrom"), '') ${ofPair}
            and listed."validFrom" <= ${today})`.as('validFrom'),
          sql<number | null>`(select listed.price ${next})`.as('nextPrice'),
          sql<string | null>`(select listed."validFrom" ${next})`.as('nextFrom'),
          sql<number>`coalesce(offer."leadDays", supplier."leadDays", ${sql.lit(reading.settings.leadDays)})`.as(
            'leadDays',
          ),
          'offer.leadDays as ownLeadDays',
          taxRateSql.as('rate'),
        ]);
    },
    order: ['supplierName', 'productName', 'specification', 'key'],
  },
  async (rows, { db }) => {
    const basis = await taxBasisOf(db);
    return rows.map((row) => ({ ...row, ...taxedOf(row.price, row.rate, basis) }));
  },
);

export const offerOf = (db: Db, { productId, supplierId }: Offer) =>
  db
    .selectFrom('supplierProduct')
    .selectAll()
    .where((eb) => eb.and({ productId, supplierId }))
    .executeTakeFirst();

export function requireEnabledSupplier({ enabled, name }: Pick<Row<'supplier'>, 'enabled' | 'name'>, field: string) {
  if (!enabled) throw new Refusal('supplier.error.disabled', { name }, { field });
}

async function lockOffer({ tx }: Work, { productId, supplierId }: Offer) {
  const product = await lockRow(tx, 'product', productId);
  return { product, supplier: found(await findRow(tx, 'supplier', supplierId)) };
}

export async function saveOffer(work: Work, form: Parsed<typeof supplierPrices.save>) {
  const { productId, supplierId, quoted, perPack, supplierCode, leadDays, validFrom = todayOf(work) } = form;
  const offer = { productId, supplierId };
  const { product, supplier } = await lockOffer(work, offer);
  requireEnabledSupplier(supplier, 'supplierId');
  const isListed = product.supplierId === supplierId || !!(await offerOf(work.tx, offer));
  if (form.price === 0 || (form.price === undefined && !isListed))
    throw new Refusal('supplierPrice.error.noPrice', {}, { field: 'price' });

  await listProduct(work, offer);
  const { id } = found(await offerOf(work.tx, offer));
  await saveEdit(work.tx, 'supplierProduct', { id }, { supplierCode, leadDays });
  work.changed('supplier');
  if (form.price === undefined) return;

  const basis = quoted && (await taxBasisOf(work.tx));
  if (quoted && !basis) throw new Refusal('tax.error.unsaid', {}, { field: 'quoted' });
  const asStored = basis ? inBasis(form.price, quoted, supplier.taxRate ?? basis.usualRate, sideOf(basis)) : form.price;
  const price = perPack ? piecePriceOf(asStored, product.packSize) : asStored;
  if (product.supplierId === supplierId) await beginHistory(work, product);
  await enterPrice(work, { ...offer, price, validFrom, source: 'list' });
  await alignPrices(work, productId);
}

async function makeUsual(work: Work, offer: Offer) {
  const { product, supplier } = await lockOffer(work, offer);
  requireEnabledSupplier(supplier, 'supplierId');
  if (product.supplierId === supplier.id) return;
  await saveEdit(work.tx, 'product', { id: product.id }, { supplierId: supplier.id, ownContact: '' });
  await followProduct(work, product, { supplierId: supplier.id, price: product.price }, false);
  work.changed('product');
}

async function removeOffer(work: Work, offer: Offer) {
  const { product, supplier } = await lockOffer(work, offer);
  if (product.supplierId === supplier.id)
    throw new Refusal('supplierPrice.error.usual', { name: supplier.name, product: productLabel(product) });
  for (const table of ['supplierPrice', 'supplierProduct'] as const)
    await work.tx
      .deleteFrom(table)
      .where((eb) => eb.and(offer))
      .execute();
  work.changed('supplier');
}

async function withdrawPrice(work: Work, { priceId }: { priceId: number }) {
  const { tx } = work;
  const entry = found(await findRow(tx, 'supplierPrice', priceId));
  const { product } = await lockOffer(work, entry);
  await tx.deleteFrom('supplierPrice').where('id', '=', priceId).execute();
  work.changed('supplier');
  const today = todayOf(work);
  if (product.supplierId !== entry.supplierId || entry.validFrom > today) return;
  // Any price that the product had before is in the history, so without one there it had none.
  const price = holdingOn(await pricesOf(tx, entry), today)?.price ?? 0;
  if (price !== product.price) await saveEdit(tx, 'product', { id: product.id }, { price });
  work.changed('product');
}

export const offerEndpoints = [
  ...offerRows.endpoints(supplierPrices.export),
  read(supplierPrices.holding, async (reading, { productId, supplierName }) => {
    const named = reading.db
      .selectFrom('supplier')
      .select('id')
      .where('nameKey', '=', folded(supplierName ?? ''));
    const supplier = await named.executeTakeFirst();
    const terms = supplier && (await termsOf(reading, { productIds: [productId], supplierId: supplier.id }));
    return { price: terms?.get(productId)?.price ?? null };
  }),
  write(supplierPrices.save, saveOffer),
  write(supplierPrices.makeUsual, makeUsual),
  write(supplierPrices.remove, removeOffer),
  write(supplierPrices.withdraw, withdrawPrice),
];
