import { sql } from 'kysely';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { notVoided } from '@server/stock/ledger/movements';
import { sumWhere } from '@server/catalogue/by-product';
import { goodParts } from '@server/production/figures';
import { followedOrders } from '@server/production/queues';
import { read } from '@server/core/endpoint';
import { orderToolCost } from '@shared/tooling/cost';

/** Whoever may see the order sees all that it cost, also for tools that another workshop's people took. */
async function costOfOrder(reading: Reading, { id }: { id: number }) {
  const { parts } = found(
    await followedOrders(reading).select(goodParts.as('parts')).where('productionOrder.id', '=', id).executeTakeFirst(),
  );
  const sums = reading.db
    .selectFrom('movement')
    .where('orderId', '=', id)
    .where(notVoided)
    .where((eb) => eb.or([eb('action', '=', 'take'), eb('charge', '<>', 0)]))
    .select('productId')
    .select(sumWhere(sql`action = 'take'`, sql`quantity`).as('taken'))
    .select(sumWhere(sql`charge < 0`, sql`0 - charge`).as('refunded'))
    .select(sql<number>`sum(charge)`.as('cost'))
    .groupBy('productId');
  const products = await reading.db
    .selectFrom(sums.as('sums'))
    .innerJoin('product', 'product.id', 'sums.productId')
    .select(['product.id', 'productName', 'specification', 'taken', 'refunded', 'sums.cost'])
    .orderBy('sums.cost', 'desc')
    .orderBy('product.id')
    .execute();

  const perPart = (fen: number) => (parts > 0 ? Math.round((fen * 100) / parts) / 10_000 : null);
  const cost = products.reduce((total, product) => total + product.cost, 0);
  return {
    cost,
    goodParts: parts,
    perPart: perPart(cost),
    products: products.map((product) => Object.assign(product, { perPart: perPart(product.cost) })),
  };
}

export const orderCostEndpoint = read(orderToolCost, costOfOrder);
