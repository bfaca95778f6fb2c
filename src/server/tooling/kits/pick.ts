// Where a kit's tools are fetched from, and what cannot be had.
import { maxQuantity } from '@shared/core/api/values';
import { sortKey } from '@shared/core/search-text';
import { whereIs } from '@shared/stock/piles';
import { exact } from '@shared/tooling/need';
import { substitutesOf } from '@server/catalogue/substitutes';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { stockServing } from '@server/crib/counter/sources';
import { productsNamed } from '../need/need';
import type { Kit, KitItem } from './kits';

type Source = Awaited<ReturnType<typeof stockServing>>[number];

const mostSubstitutes = 3;

/** A slot hands out only so many at a time. */
function inTakes(pile: Source, total: number) {
  const limit = Math.min(pile.takeLimit ?? maxQuantity, maxQuantity);
  return Array.from({ length: Math.ceil(total / limit) }, (_, index) => Math.min(limit, total - index * limit));
}

/** Gives a function that picks one kit after another, so that no piece is picked twice. */
export function picker(reading: Reading) {
  const picked = new Map<number, number>();
  async function sourcesOf(productId: number, person: Row<'user'>) {
    const piles = await stockServing(reading, productId, person);
    for (const pile of piles) pile.quantity -= picked.get(pile.id) ?? 0;
    return piles.filter(({ quantity }) => quantity > 0);
  }

  /** A still-good tool fills a place in the set, but new ones make up for the life that it lacks. */
  async function pick({ productId, tNumbers, quantity, wear }: KitItem, person: Row<'user'>) {
    let [places, life] = [quantity, wear];
    const lacking = () => Math.max(places, Math.ceil(exact(life)), 0);
    const lines = [];
    for (const pile of await sourcesOf(productId, person)) {
      const share = (pile.lifeLeft ?? 100) / 100;
      const total = Math.min(pile.quantity, share < 1 ? Math.max(places, 0) : lacking());
      [places, life] = [places - total, life - total * share];
      picked.set(pile.id, (picked.get(pile.id) ?? 0) + total);
      lines.push(...inTakes(pile, total).map((some) => ({ pile, quantity: some, tNumbers })));
    }
    return { lines, short: lacking() };
  }

  async function substitutesFor(productId: number, person: Row<'user'>) {
    const piles: Source[] = [];
    for (const { id } of await substitutesOf(reading.db, productId))
      piles.push(...(await sourcesOf(id, person)).slice(0, mostSubstitutes));
    // One of these becomes a single take.
    return piles.map((pile) => Object.assign(pile, { most: inTakes(pile, pile.quantity)[0] ?? 0 }));
  }

  return async ({ items, forPieces }: Kit, person: Row<'user'>) => {
    const products = await productsNamed(
      reading.db,
      items.map(({ productId }) => productId),
    );
    function counted(productId: number, quantity: number) {
      const { productName, specification, brandLabel: brandName } = found(products.get(productId));
      return { productId, productName, specification, brandName, quantity };
    }
    const lines: Awaited<ReturnType<typeof pick>>['lines'] = [];
    const short = [];
    for (const item of items.filter(({ quantity }) => quantity > 0)) {
      const { productId, tNumbers } = item;
      const got = await pick(item, person);
      lines.push(...got.lines);
      if (got.short > 0)
        short.push({
          ...counted(productId, got.short),
          tNumbers,
          substitutes: await substitutesFor(productId, person),
        });
    }
    const walk = ({ pile }: (typeof lines)[number]) => sortKey(whereIs(pile));
    return {
      lines: lines.sort((a, b) => Number(walk(a) > walk(b)) - Number(walk(a) < walk(b))),
      short,
      kept: items.filter(({ kept }) => kept > 0).map(({ productId, kept }) => counted(productId, kept)),
      forPieces,
    };
  };
}
