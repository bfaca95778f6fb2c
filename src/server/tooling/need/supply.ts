// Shares the stock out among the claims: first each product's own, and then what its substitutes have to spare.
import { exact } from '@shared/tooling/need';
import type { Claim } from './claims';
import { Shelf, sumOf, type Request } from './shelf';

export interface Supplied extends Claim {
  /** Of those needed, how many an earlier operation of the order hands on, and which. */
  handedOn: { count: number; by: Supplied } | null;
  /** When what it does not use up is free for others. */
  backAt: number;
  /** From the product's own stock. */
  own: ReturnType<Shelf['serve']>;
  substitutes: (ReturnType<Shelf['serve']> & { productId: number })[];
  short: number;
  /** Those of `short` that what is got for earlier jobs will not serve. */
  toGet: number;
}

/**
 * A set that outlasts one operation serves a later one of its order, if it outlasts that too, and is counted once.
 * Otherwise each operation needs its whole sets, and their remains go back only after the last.
 */
function handOn(ofOrderAndProduct: readonly Supplied[]) {
  const remains = new Map<Supplied, number>();
  for (const claim of ofOrderAndProduct) {
    const { needed, spare, from, until, life } = claim;
    if (needed === 0) continue;
    const wear = (needed - spare.life) / needed;
    const fit = [...remains].find(([{ backAt }, left]) => backAt <= from && exact(left - wear) >= 0);
    if (fit && spare.count === needed) {
      const [by, left] = fit;
      claim.handedOn = { count: Math.min(needed, by.spare.count), by };
      remains.delete(by);
      remains.set(claim, left - wear);
      continue;
    }
    if (life !== null) for (const earlier of remains.keys()) earlier.backAt = Math.max(earlier.backAt, until);
    if (spare.count > 0) remains.set(claim, spare.life / spare.count);
  }
}

function shelves(stockOf: (productId: number) => number) {
  const made = new Map<number, Shelf>();
  return (productId: number) => {
    const shelf = made.get(productId) ?? new Shelf(stockOf(productId));
    made.set(productId, shelf);
    return shelf;
  };
}

const unserved = { given: 0, back: 0, left: 0 };

/**
 * `claims` are in the order of their start. `toGet` is what each product lacks over all of them: one gauge may end the
 * shortage of many jobs.
 */
export function supply(
  claims: readonly Claim[],
  stock: ReadonlyMap<number, number>,
  substitutesOf: (productId: number) => readonly number[],
) {
  const supplied = claims.map((claim): Supplied =>
    Object.assign(claim, { handedOn: null, backAt: claim.until, own: unserved, substitutes: [], short: 0, toGet: 0 }),
  );
  for (const alike of Map.groupBy(supplied, ({ order, productId }) => `${order.id} ${productId}`).values())
    handOn(alike);

  const ownShelf = shelves((productId) => stock.get(productId) ?? 0);
  for (const { productId, held, until } of supplied) ownShelf(productId).expect(held, until);
  const requests = supplied.map((claim) => {
    const { productId, from, needed, spare, backAt } = claim;
    const request: Request = { from, count: needed, spare, backAt };
    claim.own = ownShelf(productId).serve(request);
    return { claim, request };
  });

  const spareShelf = shelves((productId) => ownShelf(productId).lowest);
  const boughtShelf = shelves(() => 0);
  const toGet = new Map<number, number>();
  for (const { claim, request } of requests) {
    const standingIn = ownShelf(claim.productId).lowest - spareShelf(claim.productId).wholeAt(claim.from);
    claim.own.left = Math.max(claim.own.left - standingIn, 0);
    for (const productId of substitutesOf(claim.productId))
      claim.substitutes.push({ productId, ...spareShelf(productId).serve(request) });
    claim.short = request.count;
    if (claim.short === 0) continue;

    const bought = boughtShelf(claim.productId);
    bought.serve(request);
    claim.toGet = request.count;
    toGet.set(claim.productId, (toGet.get(claim.productId) ?? 0) + request.count);
    bought.add({ count: request.count, life: request.count });
    bought.serve(request);
  }
  return { claims: supplied, toGet };
}

/** One order's figures for one product, from its claims in the order of their start. */
export function totalsOf(claims: readonly Supplied[]) {
  const once = (figure: (claim: Supplied) => number) =>
    sumOf(claims, (claim) => {
      const { handedOn } = claim;
      return Math.max(figure(claim) - (handedOn ? Math.min(handedOn.count, figure(handedOn.by)) : 0), 0);
    });
  const needed = once((claim) => claim.needed);
  const lacking = Math.min(
    once((claim) => claim.needed - claim.own.given),
    needed,
  );
  const short = Math.min(
    once((claim) => claim.short),
    lacking,
  );
  const last = claims.at(-1);
  const own = lacking > 0 ? needed - lacking : needed + (last?.own.left ?? 0);
  const substituted = lacking - short + (short > 0 ? 0 : sumOf(last?.substitutes ?? [], ({ left }) => left));
  return { needed, available: own + substituted, short, substituted };
}
