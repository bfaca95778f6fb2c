import { expect } from 'vitest';
import { day } from '@shared/core/time';
import { stockCheck } from '@shared/stock/stock-check';
import { isLong } from '../../support/long-run';
import { expectStock, followOrders } from './buying/orders';
import { followPieces } from './buying/pieces';
import { readBooks, startMarket, type BuyingStep } from './buying/scene';
import { followStatements } from './buying/statements';
import { buyingSteps, cribSteps } from './buying/steps';
import { later, wallTime } from './crib/calendar';
import { sceneOf } from './crib/step';
import { attempt, seededTest } from './seeded-run';

const sizes = { usual: { runs: 1, steps: 200 }, long: { runs: 4, steps: 600 } };
/** Far more than any seed needs to reach everything. */
const patience = 3000;
/** Each must have been made and undone, so that no rule holds for want of a case. */
const debtsToSee = ['receipt', 'return', 'consignedUse', 'consignedLoss', 'regrinding'].flatMap((kind) => [
  `${kind} 1`,
  `${kind} -1`,
]);

seededTest('orders add up, a consigned piece is owed once, and statements equal the ledger', sizes, async (run) => {
  const { random } = run;
  const market = await startMarket(random);
  const { clock, database } = market.shop;
  const { pieces, debts, record, expectOwners } = followPieces(market);
  const { statements, expectStatements } = followStatements(market, debts);
  const expectOrders = followOrders();
  const missing = new Set([
    ...Object.keys(buyingSteps),
    ...(isLong ? debtsToSee : ['consignedUse 1', 'consignedUse -1']),
  ]);
  const read = () => readBooks(database.reader);
  const keeper = () => market.clientOf(market.keeper);
  let books = await read();

  async function take(kind: string, step: BuyingStep) {
    const [before, client] = [books, await market.clientOf(step.by)];
    const label = `${wallTime(clock.now)} ${step.by.userName}, ${kind}`;
    const { done, error, after } = await attempt(run, client, step, { label, before, read });
    books = after;
    if (step.refusal) expect(error).toMatch(step.refusal);
    if (done || step.refusal) missing.delete(kind);
    if (!done) return;

    const moved = await record(step, before);
    for (const debt of debts) missing.delete(`${debt.kind} ${debt.quantity}`);
    expectOwners(after);
    await expectOrders(await keeper(), step, moved, [before, after], pieces);
    if (before.closed.length !== after.closed.length) await expectStatements(await keeper(), after);
  }

  async function expectBooks() {
    await expectStatements(await keeper(), books);
    await expectStock(await keeper(), books, pieces);
  }

  for (let taken = 1; taken <= patience && (taken <= run.steps || missing.size > 0); taken += 1) {
    // Statements are read for every month so far, so time slows down in a long run.
    clock.now = taken % 40 === 0 && taken < 300 ? clock.now + 12 * day : later(random, clock.now);
    const scene = { ...sceneOf(market, books, random), ...market, ...books, statements };
    const offers = Object.entries({ ...cribSteps, ...buyingSteps }).flatMap(([kind, [weight, generate]]) => {
      const steps = [generate(scene) ?? []].flat();
      return steps.map((step) => ({ kind, step, weight: (weight * (missing.has(kind) ? 8 : 1)) / steps.length }));
    });
    const chosen = random.weighted(offers, ({ weight }) => weight);
    if (chosen) await take(chosen.kind, chosen.step);
    if (taken % 10 === 0) await expectBooks();
  }

  expect([...missing], 'kinds of step and of debt that never came about').toEqual([]);
  await expectBooks();
  expect(await (await keeper()).call(stockCheck, {})).toMatchObject({ tools: books.tools.length, differences: [] });
});
