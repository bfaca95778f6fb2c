// Writes suppliers' prices. A product's own price is always that of its usual supplier: whichever of the two is changed,
// the other follows. Until the first change there is no row, and the product's price stands for its supplier's.
import { sql, type SqlBool } from 'kysely';
import { formatDate } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { transact } from '@server/core/transact';
import type { Task } from '@server/system/declarations';
import { listedPriceSql } from './terms';

export interface Offer {
  productId: number;
  supplierId: number;
}
type Priced = Pick<Row<'product'>, 'id' | 'supplierId' | 'price'>;

export const todayOf = ({ now, settings }: Pick<Reading, 'now' | 'settings'>) => formatDate(now, settings.timeZone);

/** Newest first, so the first that has begun by a day is the one that holds on it. */
export const pricesOf = (db: Db, { productId, supplierId }: Offer) =>
  db
    .selectFrom('supplierPrice')
    .selectAll()
    .where((eb) => eb.and({ productId, supplierId }))
    .orderBy('validFrom', 'desc')
    .orderBy('id', 'desc')
    .execute();

export const holdingOn = <Price extends { validFrom: string }>(prices: readonly Price[], day: string) =>
  prices.find(({ validFrom }) => validFrom <= day);

export const listProduct = ({ tx }: Work, { productId, supplierId }: Offer) =>
  tx
    .insertInto('supplierProduct')
    .values({ productId, supplierId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();

type Entry = Offer & Pick<Row<'supplierPrice'>, 'price' | 'validFrom' | 'source'>;

async function append(work: Work, entry: Entry) {
  await listProduct(work, entry);
  const actorName = entry.validFrom ? work.actor.name : '';
  await work.tx
    .insertInto('supplierPrice')
    .values({ ...entry, actorName, enteredAt: work.now })
    .execute();
}

/** Before a product's price or supplier changes, the price that it had so far becomes the start of the history. */
export async function beginHistory(work: Work, { id: productId, supplierId, price }: Priced) {
  if (!supplierId || !price) return;
  if (holdingOn(await pricesOf(work.tx, { productId, supplierId }), todayOf(work))) return;
  await append(work, { productId, supplierId, price, validFrom: '', source: 'product' });
}

/** Does nothing if that price holds on that day already. */
export async function enterPrice(work: Work, entry: Entry) {
  if (holdingOn(await pricesOf(work.tx, entry), entry.validFrom)?.price !== entry.price) await append(work, entry);
}

/** Gives one product, or all, the price that its usual supplier has listed for today. Resolves to how many changed. */
export async function alignPrices(work: Work, productId?: number) {
  const listed = listedPriceSql(todayOf(work));
  const rows = await work.tx
    .selectFrom('product')
    .innerJoin('supplier', 'supplier.id', 'product.supplierId')
    .select(['product.id', listed.$notNull().as('price')])
    .where(sql<SqlBool>`${listed} <> product.price`)
    .$if(!!productId, (query) => query.where('product.id', '=', productId ?? 0))
    .orderBy('product.id')
    .execute();
  for (const { id, price } of rows) await saveEdit(work.tx, 'product', { id }, { price });
  if (rows.length > 0) work.changed('product');
  return rows.length;
}

/**
 * Call it after a product was saved. A price that came with the edit is its supplier's from today. A new supplier that
 * came without one brings the price that it has listed.
 */
export async function followProduct(work: Work, before: Priced, after: Omit<Priced, 'id'>, isPriceGiven: boolean) {
  const { id: productId } = before;
  const { supplierId, price } = after;
  const isSameSupplier = supplierId === before.supplierId;
  if (isSameSupplier && price === before.price) return;
  await beginHistory(work, before);
  if (!supplierId) return;
  const [offer, validFrom] = [{ productId, supplierId }, todayOf(work)];
  // An emptied price is only worth a row where there is one to end.
  if (isPriceGiven && (price > 0 || holdingOn(await pricesOf(work.tx, offer), validFrom)))
    await enterPrice(work, { ...offer, price, validFrom, source: 'product' });
  await alignPrices(work, productId);
}

/** For a merge. Where both products have prices of one supplier, the survivor's hold and the other's stay as history. */
export async function passPrices(work: Work, from: Priced, into: Priced, adopted: Partial<Priced>) {
  const { tx } = work;
  const merged = { ...into, ...adopted };
  if (from.supplierId !== merged.supplierId) await beginHistory(work, from);
  const pass = (table: 'supplierPrice' | 'supplierProduct') =>
    tx
      .updateTable(table)
      .set({ productId: into.id })
      .where('productId', '=', from.id)
      .where('supplierId', 'not in', tx.selectFrom(table).select('supplierId').where('productId', '=', into.id))
      .execute();
  await pass('supplierProduct');
  await tx.deleteFrom('supplierProduct').where('productId', '=', from.id).execute();
  const priced = await tx.selectFrom('supplierPrice').select('supplierId').where('productId', '=', from.id).execute();
  if (priced.some(({ supplierId }) => supplierId === into.supplierId)) await beginHistory(work, into);
  await pass('supplierPrice');

  const { supplierId, price } = merged;
  const validFrom = todayOf(work);
  if (supplierId && price && priced.some((one) => one.supplierId === supplierId))
    await enterPrice(work, { productId: into.id, supplierId, price, validFrom, source: 'product' });
  await alignPrices(work, into.id);
}

/** A price that was entered for "today" under a clock that ran ahead holds from the true today. */
export async function redatePrices(work: Work) {
  const { tx, now, settings } = work;
  const today = todayOf(work);
  for (const { id, validFrom, enteredAt } of await tx
    .selectFrom('supplierPrice')
    .selectAll()
    .where('enteredAt', '>', now)
    .where('validFrom', '>', today)
    .execute())
    if (validFrom === formatDate(enteredAt, settings.timeZone))
      await tx.updateTable('supplierPrice').set({ validFrom: today }).where('id', '=', id).execute();
  await alignPrices(work);
}

export const applyPrices: Task['run'] = async ({ services }) => {
  const changed = await transact(services, { actor: jobActor('applyPrices') }, (work) => alignPrices(work));
  return { key: 'job.result.pricesApplied', params: { changed } };
};
