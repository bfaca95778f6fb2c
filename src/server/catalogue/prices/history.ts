// A product's prices over time. What was ordered and received is read from those records, so a void or a cancellation
// takes its price away again.
import { supplierPrices } from '@shared/catalogue/prices';
import { formatDate } from '@shared/core/time';
import { amountOf, unitPricesPerFen } from '@shared/core/unit-prices';
import type { Db } from '@server/core/db/schema';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { hooksOf } from '@server/core/module';
import { found } from '@server/core/refusal';
import { withMerged } from '../merged';
import { taxedOf } from './offers';
import { holdingOn, todayOf } from './price-book';
import { taxBasisOf, taxRateSql } from './terms';

export interface PricePaid {
  source: 'order' | 'receipt';
  id: number;
  supplierId: number;
  at: number;
  quantity: number;
  /** In fen. A receipt has no more than this, and an order its unit price too. */
  amount: number;
  price?: number;
  reference: string;
  actorName: string;
}

declare module '@server/core/module' {
  interface Hooks {
    /** The latest `mostPricesPaid` times that these products were bought. */
    pricesPaid: (db: Db, productIds: readonly number[]) => Promise<PricePaid[]>;
  }
}

export const mostPricesPaid = 500;

const changeOf = (price: number, before?: number) =>
  before && price ? Math.round(((price - before) / before) * 1000) / 10 : null;

export const historyEndpoint = read(supplierPrices.history, async (reading, { productId, supplierId }) => {
  const { db, settings } = reading;
  const product = found(await findRow(db, 'product', productId));
  const [today, basis, productIds] = [todayOf(reading), await taxBasisOf(db), await withMerged(db, [productId])];
  const stored = await db
    .selectFrom('supplierPrice')
    .selectAll()
    .where('productId', 'in', productIds)
    .orderBy('validFrom', 'desc')
    .orderBy('id', 'desc')
    .execute();
  const own = stored.filter((one) => one.productId === productId);
  const ofSupplier = (id: number) => own.filter((one) => one.supplierId === id);
  const usualId = product.supplierId;
  const isUnlisted = usualId && product.price > 0 && !holdingOn(ofSupplier(usualId), today);

  const listed = stored.map((one) => {
    const all = one.productId === productId ? ofSupplier(one.supplierId) : [];
    const isComing = one.validFrom > today && holdingOn(all, one.validFrom) === one;
    return {
      ...one,
      key: `price ${one.id}`,
      priceId: one.id as number | null,
      change: changeOf(one.price, all[all.indexOf(one) + 1]?.price),
      state: holdingOn(all, today) === one ? ('holds' as const) : isComing ? ('coming' as const) : null,
      reference: '',
      enteredAt: one.validFrom ? one.enteredAt : null,
    };
  });
  const bare = { priceId: null, validFrom: '', change: null, reference: '', actorName: '', enteredAt: null };
  const unlisted = isUnlisted
    ? [{ ...bare, key: 'own', supplierId: usualId, price: product.price, source: 'product', state: 'holds' } as const]
    : [];

  const bought = [];
  for (const hook of hooksOf(reading, 'pricesPaid')) bought.push(...(await hook(db, productIds)));
  const others = bought.flatMap(({ id, at, quantity, amount, price: exact, ...paid }) => {
    const validFrom = formatDate(at, settings.timeZone);
    // A price that was entered later on that day did not hold yet.
    const known = ofSupplier(paid.supplierId).filter((one) => one.validFrom < validFrom || one.enteredAt <= at);
    const held =
      holdingOn(known, validFrom)?.price ?? (isUnlisted && paid.supplierId === usualId ? product.price : undefined);
    const price = exact ?? Math.round((amount * unitPricesPerFen) / quantity);
    const isAsListed =
      held !== undefined && (exact === undefined ? amountOf(quantity, held) === amount : exact === held);
    if (isAsListed || price === 0) return [];
    const key = `${paid.source} ${id} ${paid.supplierId}`;
    return { ...paid, key, priceId: null, validFrom, price, change: changeOf(price, held), state: null, enteredAt: at };
  });

  const suppliers = await db
    .selectFrom('supplier')
    .select(['id', 'name', taxRateSql.as('rate')])
    .execute();
  const byId = new Map(suppliers.map((one) => [one.id, one]));
  return [...others, ...listed, ...unlisted]
    .filter((one) => !supplierId || one.supplierId === supplierId)
    .sort((a, b) => b.validFrom.localeCompare(a.validFrom) || (b.enteredAt ?? 0) - (a.enteredAt ?? 0))
    .map((one) => {
      const { name: supplierName, rate } = found(byId.get(one.supplierId));
      return { ...one, supplierName, validFrom: one.validFrom || null, ...taxedOf(one.price, rate, basis) };
    });
});
