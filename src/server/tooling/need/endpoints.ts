// One order's need with its arithmetic, and one product's orders.
import { sql } from 'kysely';
import { toolNeed } from '@shared/tooling/tool-need';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { orderIsOpen } from '@server/production/order-access';
import { followedOrders } from '@server/production/queues';
import { needOf, productsNamed } from './need';
import { ordersSeen } from './seen-orders';
import { sumOf } from './shelf';
import { totalsOf, type Supplied } from './supply';

const jobOf = (claim: Supplied) => ({
  ...claim.line,
  operation: claim.step.name,
  machineName: claim.machineName,
  startAt: claim.startAt,
  pieces: claim.pieces,
  piecesPerEdge: claim.life,
  measured: Number(claim.life !== null && claim.line.piecesPerEdge === null),
  lent: Number(claim.kind === 'lent'),
  covered: claim.covered,
  needed: claim.needed,
  handedOn: claim.handedOn?.count ?? 0,
  short: claim.short,
});

/** The other orders that have drawn on a product by the time of `last`, less what they have given back. */
function earlierThan(last: Supplied, claims: readonly Supplied[], seen: ReadonlySet<number>) {
  function kept({ productId, own, substitutes, backAt }: Supplied) {
    const drawn = productId === last.productId ? own : substitutes.find((one) => one.productId === last.productId);
    return drawn ? drawn.given - (backAt <= last.from ? drawn.back : 0) : 0;
  }
  const earlier = claims
    .slice(0, claims.indexOf(last))
    .filter((claim) => claim.order !== last.order && kept(claim) > 0);
  return [...Map.groupBy(earlier, ({ order }) => (seen.has(order.id) ? order : null))].map(([order, own]) => ({
    orderId: order?.id ?? null,
    orderCode: order?.code ?? null,
    quantity: sumOf(own, kept),
  }));
}

const substitutesFor = (claims: readonly Supplied[]) => [
  ...new Set(
    claims.flatMap(({ substitutes }) => substitutes.flatMap((one) => (one.given + one.left > 0 ? one.productId : []))),
  ),
];

async function linesOf(reading: Reading, orderId: number) {
  const need = await needOf(reading);
  const lines = need.ofOrder(orderId);
  const seen = await ordersSeen(reading);
  const productIds = lines.flatMap(({ productId, claims }) => [productId, ...substitutesFor(claims)]);
  const products = await productsNamed(reading.db, productIds);
  function named(productId: number) {
    const { productName, specification, brandLabel: brandName } = found(products.get(productId));
    return { productId, productName, specification, brandName };
  }
  /** That of the last job which gets any. It is enough only if no job after it goes without. */
  function arrivalFor(claims: readonly Supplied[]) {
    const arrivals = claims.filter(({ short }) => short > 0).map((claim) => need.arrivals.get(claim));
    const last = arrivals.findLast(Boolean);
    return last ? { ...last, enough: arrivals.every((one) => one?.enough) } : null;
  }

  return lines.map(({ claims, ...totals }) => {
    const inStock = need.stock.get(totals.productId) ?? 0;
    const own = totals.available - totals.substituted;
    return Object.assign(totals, named(totals.productId), {
      inStock,
      takenEarlier: Math.max(inStock - own, 0),
      comingBack: Math.max(own - inStock, 0),
      substitutes: totals.substituted > 0 ? substitutesFor(claims).map(named) : [],
      earlier: own < inStock ? earlierThan(found(claims.at(-1)), need.claims, seen) : [],
      arrival: arrivalFor(claims),
      jobs: claims.map(jobOf),
    });
  });
}

const isListed = sql`exists (select 1 from "toolLine" join operation on operation.id = "toolLine"."operationId"
  where operation."partId" = part.id)`;

async function ofOrder(reading: Reading, { id }: { id: number }) {
  const order = found(
    await followedOrders(reading)
      .select(sql<number>`case when ${orderIsOpen()} then 1 else 0 end`.as('open'))
      .select(sql<number>`case when ${isListed} then 1 else 0 end`.as('listed'))
      .where('productionOrder.id', '=', id)
      .executeTakeFirst(),
  );
  return { ...order, lines: order.open && order.listed ? await linesOf(reading, id) : [] };
}

async function ofProduct(reading: Reading, { productId }: { productId: number }) {
  const claims = (await needOf(reading)).claims.filter((claim) => claim.productId === productId);
  const seen = reading.scope.isEverything ? undefined : await ordersSeen(reading);
  return [...Map.groupBy(claims, ({ order }) => order)].flatMap(([{ id, code, partName }, own]) => {
    const totals = totalsOf(own);
    if (totals.needed === 0 || seen?.has(id) === false) return [];
    return Object.assign(totals, { orderId: id, orderCode: code, partName, startAt: own[0]?.startAt ?? null });
  });
}

export const needEndpoints = [read(toolNeed.ofOrder, ofOrder), read(toolNeed.ofProduct, ofProduct)];
