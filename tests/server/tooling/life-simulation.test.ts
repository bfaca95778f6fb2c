// A shop with known true lives books only takes and output. `npm run bench -- life` gives the errors over many shops.
import { expect, test } from 'vitest';
import { day, formatTime, hour } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { toolLife } from '@shared/tooling/life';
import { isLong } from '../../support/long-run';
import { lifeAfter, measuredLines } from '../../support/simulated-lives';
import {
  machineCount,
  personOf,
  secondBrand,
  simulateShop,
  tidyHabits,
  trueLines,
  type Booking,
  type Habits,
} from '../../support/simulated-shop';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';

const start = Date.parse('2026-03-16T00:00:00+08:00');
const wall = (instant: number) => formatTime(instant, 'Asia/Shanghai');

async function setUp() {
  const shop = await startLifeShop();
  const { admin, given, production } = shop;
  const people = [await given.user({ role: 'operator' }), await given.user({ role: 'operator' })];
  const [machines, productIds, partIds] = [[], [], []] as number[][];
  while (machines.length < machineCount) machines.push((await given.machine()).id);
  while (productIds.length <= secondBrand.product) productIds.push(await shop.stocked(600));
  while (partIds.length <= secondBrand.operation) partIds.push((await production.part()).id);
  const list = (operation: number, lines: typeof trueLines) =>
    listTools(
      shop,
      partIds[operation],
      lines.map(({ product, mounted, edges }) => ({ productId: productIds[product], mounted, edges })),
    );
  for (const [operation, lines] of Map.groupBy(trueLines, (line) => line.operation)) await list(operation, lines);

  const jobs = new Map<number, { stepId: number; planId: number }>();
  async function book(booking: Booking) {
    await shop.goTo(0, (booking.at - shop.instant(0, 0)) / hour);
    if (booking.kind === 'brand') return list(secondBrand.operation, [secondBrand]);
    if (booking.kind === 'take') {
      const { product, quantity, person, order } = booking;
      const job = order ? { stepId: jobs.get(order.id)?.stepId } : { orderId: null, machineId: null };
      const take = { storeroomId: shop.storeroom.id, productId: productIds[product], quantity, ...job };
      return admin.call(tools.issue, { ...take, userId: people[person].id });
    }
    const { id, operation, machine, quantity } = booking.order;
    const operatorId = people[personOf(machine)].id;
    if (booking.kind === 'report') {
      const { good, scrap, startAt, endAt } = booking;
      const work = { good, scrap, startAt: wall(startAt), endAt: wall(endAt) };
      return admin.call(reporting.report, { planId: jobs.get(id)?.planId, operatorId, ...work });
    }
    const order = await production.order({ partId: partIds[operation], quantity });
    const [stepId, times] = [order.steps[0].id, { startAt: wall(booking.at), endAt: wall(booking.at + 8 * hour) }];
    const plans = [{ stepId, machineId: machines[machine], operatorId, quantity, ...times }];
    return jobs.set(id, { stepId, planId: (await admin.call(planning.add, { orderId: order.id, plans })).ids[0] });
  }

  async function read({ operation, product }: (typeof trueLines)[number]) {
    const { rows } = await admin.call(toolLife.list, { partId: partIds[operation], productId: productIds[product] });
    return rows[0];
  }
  return { shop, book, read };
}

/** Each line's row on the first midnight on which 30 tools stand behind it. Usage is stored every third night. */
async function throughRoutes(seed: number, habits: Partial<Habits> = {}) {
  const simulated = simulateShop(seed, { ...habits, start, days: 210 });
  const expected = measuredLines.map((line) => lifeAfter(simulated, line, 30));
  const { shop, book, read } = await setUp();
  const rows: Awaited<ReturnType<typeof read>>[] = [];
  const last = Math.max(...expected.map((one) => one?.at ?? 0));
  for (let [midnight, night] = [start + day, 1]; midnight <= last + hour; midnight += day, night += 1) {
    for (const booking of simulated.bookings)
      if (booking.at > midnight - day && booking.at <= midnight) await book(booking);
    if (night % 3 === 0) await shop.store();
    for (const [index, line] of measuredLines.entries())
      if (Math.abs((expected[index]?.at ?? 0) - midnight) < hour) rows[index] = await read(line);
  }
  // So the errors that are measured without a database are the product's.
  for (const [index, one] of expected.entries()) expect(rows[index]?.measured ?? null).toBe(one?.measured ?? null);
  return rows;
}

// Even counting each tool's pieces misses by over 10% once in a hundred lives. The last test has the odds.
test.runIf(isLong).for([1, 2, 3])(
  'tidy shop %i learns six of seven lives within 10% from 30 tools, all within 15%, and which brand lasts longer',
  { timeout: 300_000 },
  async (seed) => {
    const rows = await throughRoutes(seed, tidyHabits);
    const errors = measuredLines.map(({ life }, index) => Math.abs(rows[index].measured / life - 1));
    expect(errors.filter((error) => error < 0.1).length).toBeGreaterThanOrEqual(6);
    expect(Math.max(...errors)).toBeLessThan(0.15);
    for (const row of rows) expect(row.tools).toBeGreaterThanOrEqual(30);
    expect(rows[6].measured).toBeGreaterThan(rows[5].measured);
    expect(rows.some(({ inferred }) => inferred > 0)).toBe(true);
  },
);

test.runIf(isLong)(
  'a shop that draws early and runs an operation on several machines also learns which brand lasts longer',
  async () => {
    const rows = await throughRoutes(1);
    expect(rows[6].measured).toBeGreaterThan(rows[5].measured);
  },
  300_000,
);

test.runIf(isLong).for([
  { name: 'tidy', habits: tidyHabits, median: 0.03, percent: 97 },
  { name: 'usual', habits: {}, median: 0.05, percent: 75 },
])(
  'over thirty $name shops, $percent in 100 lives are found within 10%, and the brands are ranked rightly',
  { timeout: 300_000 },
  ({ habits, median, percent }) => {
    const errors: number[] = [];
    for (let seed = 1; seed <= 30; seed += 1) {
      const shop = simulateShop(seed, { ...habits, days: 210 });
      const found = measuredLines.map((line) => lifeAfter(shop, line, 30)?.measured);
      // A life that never has 30 tools behind it counts as a miss.
      errors.push(...measuredLines.map(({ life }, index) => Math.abs((found[index] ?? 0) / life - 1)));
      if (found[5] && found[6]) expect(found[6]).toBeGreaterThan(found[5]);
    }
    errors.sort((a, b) => a - b);
    expect(errors[errors.length / 2]).toBeLessThan(median);
    expect(errors[Math.floor((errors.length * percent) / 100)]).toBeLessThan(0.1);
  },
);
