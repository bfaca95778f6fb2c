// What a tool costs for each piece that it makes. Prices are in hundredths of a fen.
import { sql, type SqlBool } from 'kysely';
import { day } from '@shared/core/time';
import type { Mounting } from '@shared/tooling/life-estimate';
import { survivorOf, withMerged } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { notVoided } from '@server/stock/ledger/movements';
import type { Life } from '../life/lives';

export const year = 365 * day;

/** By id, with their names and today's prices. */
export async function productsOf(db: Db, productIds: readonly number[]) {
  const products = [];
  for (const ids of batches([...new Set(productIds)])) {
    const some = db.selectFrom('product').where('id', 'in', ids);
    products.push(await some.select(['id as productId', ...productNameColumns, 'price', 'categoryId']).execute());
  }
  return new Map(products.flat().map((product) => [product.productId, product]));
}

const meanPrices = (db: Db, until: number) =>
  db
    .selectFrom('movement')
    .select(survivorOf('movement.productId').as('productId'))
    .select([sql<number>`sum(value)`.as('value'), sql<number>`sum(quantity)`.as('quantity')])
    .where('occurredAt', '>=', until - year)
    .where('occurredAt', '<=', until)
    .where(notVoided)
    .groupBy(sql`1`);

const byProduct = (rows: { productId: number; value: number; quantity: number }[]) =>
  new Map(rows.map(({ productId, value, quantity }) => [productId, Math.round((100 * value) / quantity)]));

/** The mean of the year before, for each product that was reground in it. */
export const regrindPrices = async (db: Db, until: number) =>
  byProduct(await meanPrices(db, until).where('action', '=', 'receiveBack').execute());

/** The mean of the last year's deliveries. Free samples say nothing of what the product would cost. */
export async function pricesPaid(db: Db, productIds: readonly number[], until: number) {
  const isDelivery = sql<SqlBool>`action in ('receive', 'load') and "fromStatus" is null and value > 0`;
  const rows = [];
  for (const ids of batches([...new Set(productIds)]))
    rows.push(
      await meanPrices(db, until)
        .where(isDelivery)
        .where('productId', 'in', await withMerged(db, ids))
        .execute(),
    );
  return byProduct(rows.flat());
}

export interface Regrinding {
  /** The reground tools that were used up for each new one. */
  times: number;
  price: number;
  /** A reground tool's life as a part of a new one's. It is taken to be 1 until it has been measured. */
  share: number;
}

export function regrindingOf(life: Life | undefined, price: number | undefined): Regrinding | null {
  if (!life?.piecesPerEdge || !life.reground || price === undefined) return null;
  const { tools, piecesPerEdge } = life.reground;
  return { times: tools / life.tools, price, share: (piecesPerEdge ?? life.piecesPerEdge) / life.piecesPerEdge };
}

export function costPerPiece(price: number, { mounted, edges }: Mounting, life: number, regrinding: Regrinding | null) {
  const { times = 0, price: regrindPrice = 0, share = 0 } = regrinding ?? {};
  return ((price + times * regrindPrice) * mounted) / (edges * life * (1 + times * share));
}
