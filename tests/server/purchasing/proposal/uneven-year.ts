// A year of uneven demand and late deliveries, which is the same whoever buys for it. docs/buying.md has the method.
import { paceOf, reorderOf, useWindow, type DayOfUse } from '@shared/purchasing/reorder';
import { randomFrom, type Random } from '../../seeded/random';

/** Day 0 is a Monday. The year begins after a quarter of history, which every buyer may read. */
const firstDay = useWindow;
const allDays = firstDay + 365;
const isWorkday = (day: number) => day % 7 < 5;
const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

const patterns = ['steady', 'lumpy', 'seasonal', 'starting', 'dying'] as const;

function itemOf(random: Random, index: number) {
  const pattern = patterns[index % patterns.length];
  const size = random.between(1, 4);
  const turn = 7 * random.between(17, 52);
  const [from, until] = [pattern === 'starting' ? turn : 0, pattern === 'dying' ? turn : allDays];
  const [often, phase] = [random.between(30, 90) / 100, random.between(0, 364)];
  function wantedOn(day: number) {
    if (!isWorkday(day) || day < from || day >= until) return 0;
    if (pattern === 'lumpy') return random.chance(often / 4) ? random.between(size, size * 7) : 0;
    const season = pattern === 'seasonal' ? 1 + 0.8 * Math.sin((2 * Math.PI * (day + phase)) / 365) : 1;
    return random.chance(often) ? Math.round((season * size * random.between(50, 150)) / 100) : 0;
  }
  const leadDays = random.pick([3, 7, 7, 14, 21]);
  const wanted = Array.from({ length: allDays }, (_, day) => wantedOn(day));
  /** What minimums are set from. For a product that starts, it is an estimate that turns out exactly right. */
  const quarter = wanted.slice(from, from + useWindow);
  const firstUse = sum(quarter) / useWindow;
  return {
    from,
    until,
    leadDays,
    packSize: random.pick([1, 1, 5, 10]),
    wanted,
    firstUse,
    firstPeak: Math.max(...quarter.map((_, day) => sum(quarter.slice(day, day + leadDays + 7)))),
    /** Every buyer is given this on the year's first day, or on the product's. */
    firstStock: Math.ceil(firstUse * (leadDays + 14)),
    /** By the day of the order. One delivery in four is late, by up to its lead time again. */
    delays: wanted.map(() => (random.chance(0.25) ? random.between(1, leadDays) : 0)),
  };
}

export function itemsOf(seed: number, count: number) {
  const random = randomFrom(seed);
  return Array.from({ length: count }, (_, index) => itemOf(random, index));
}

type Item = ReturnType<typeof itemOf>;

interface Shelf {
  item: Item;
  stock: number;
  /** Pieces that people are waiting for. They take them when they come. */
  owed: number;
  coming: { day: number; quantity: number }[];
  taken: number[];
}

export interface Buyer {
  /** How many pieces of each shelf's product to order, at the end of a working day. */
  buy: (shelves: readonly Shelf[], day: number) => number[] | Promise<number[]>;
  /** For a buyer who keeps books. `orderedOn` is missing for stock that was given. */
  books?: {
    begin: (day: number) => Promise<void>;
    receive: (index: number, quantity: number, orderedOn?: number) => Promise<unknown>;
    take: (index: number, quantity: number) => Promise<unknown>;
  };
}

export async function playYear(items: readonly Item[], { buy, books }: Buyer) {
  const shelves = items.map((item) => ({
    item,
    stock: 0,
    owed: 0,
    coming: [] as (Shelf['coming'][number] & { orderedOn: number })[],
    taken: [] as number[],
  }));
  const result = { daysOut: 0, daysWaited: 0, averageStock: 0, orderLines: 0 };
  for (let day = 0; day < allDays; day += 1) {
    if (books && isWorkday(day)) await books.begin(day);
    for (const [index, shelf] of shelves.entries()) {
      const { item } = shelf;
      const history = day === 0 ? sum(item.wanted.slice(0, firstDay)) : 0;
      const given = history + (day === Math.max(firstDay, item.from) ? item.firstStock : 0);
      const arrived = shelf.coming.filter((order) => order.day <= day && isWorkday(day));
      shelf.coming = shelf.coming.filter((order) => !arrived.includes(order));
      for (const { quantity, orderedOn } of [{ quantity: given, orderedOn: undefined }, ...arrived]) {
        shelf.stock += quantity;
        if (books && quantity > 0) await books.receive(index, quantity, orderedOn);
      }

      shelf.owed += item.wanted[day];
      const taken = Math.min(shelf.owed, shelf.stock);
      shelf.owed -= taken;
      shelf.stock -= taken;
      shelf.taken.push(taken);
      if (books && taken > 0) await books.take(index, taken);
      if (day < firstDay) continue;
      result.averageStock += shelf.stock;
      if (isWorkday(day) && shelf.owed > 0) result.daysWaited += 1;
      if (isWorkday(day) && shelf.stock === 0 && day >= item.from && day < item.until) result.daysOut += 1;
    }
    if (day < firstDay || !isWorkday(day)) continue;
    for (const [index, quantity] of (await buy(shelves, day)).entries()) {
      const { item, coming } = shelves[index];
      if (quantity === 0) continue;
      coming.push({ day: day + item.leadDays + item.delays[day], quantity, orderedOn: day });
      result.orderLines += 1;
    }
  }
  return { ...result, averageStock: result.averageStock / 365 };
}

const expectedOn = ({ stock, coming }: Shelf) => stock + sum(coming.map(({ quantity }) => quantity));

/** The proposal's arithmetic without the server. No minimum is typed, and no job is known ahead. */
export const byProposal: Buyer = {
  buy: (shelves, day) =>
    shelves.map((shelf) => {
      const { item, taken } = shelf;
      const history = taken
        .slice(-useWindow)
        .map((quantity, index, { length }): DayOfUse => ({ daysAgo: length - 1 - index, quantity }));
      const pace = paceOf(history, day - item.from + 1);
      return reorderOf({ ...pace, ...item, minStock: 0, jobNeed: 0, isLent: false, expected: expectedOn(shelf) })
        .quantity;
    }),
};

/** Ways to set a product's minimum. `margin` is the same for all products, and is raised until there is enough stock. */
export const minimums = {
  /** Its first quarter's use per day, over the lead time and `margin` days more. */
  fixed: ({ item }, margin) => item.firstUse * (item.leadDays + margin),
  /** The same, set anew every quarter from that quarter's takes. */
  revised({ item, taken }, margin, day) {
    const end = day - (day % useWindow);
    const dailyUse = end - useWindow >= item.from ? sum(taken.slice(end - useWindow, end)) / useWindow : item.firstUse;
    return dailyUse * (item.leadDays + margin);
  },
  /** By someone who knows which products come in lumps: a share of the first quarter's busiest lead time and week. */
  byPeak: ({ item }, margin) => item.firstPeak * (0.5 + margin / 50),
} satisfies Record<string, (shelf: Shelf, margin: number, day: number) => number>;

/**
 * The minimum less the stock, in whole packs, bought by someone who remembers what is on order. Gives the year with the
 * smallest margin that holds at least this much stock.
 */
export async function minimumRuleAt(
  items: readonly Item[],
  averageStock: number,
  minimumOf: (typeof minimums)['revised'],
) {
  for (let margin = 0; ; margin += 1) {
    const buy: Buyer['buy'] = (shelves, day) =>
      shelves.map((shelf) => {
        const { from, packSize } = shelf.item;
        const lacking = day < from ? 0 : Math.ceil(minimumOf(shelf, margin, day)) - expectedOn(shelf);
        return Math.max(Math.ceil(lacking / packSize), 0) * packSize;
      });
    const result = await playYear(items, { buy });
    if (result.averageStock >= averageStock) return { ...result, margin };
  }
}
