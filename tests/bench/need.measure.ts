import { join } from 'node:path';
import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { formatTime, hour, minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { productionOrders } from '@shared/production/orders';
import { reporting } from '@shared/production/reporting';
import { purchaseList } from '@shared/purchasing/proposal';
import { comparisons } from '@shared/tooling/comparison';
import { toolLife } from '@shared/tooling/life';
import { pieceCost } from '@shared/tooling/piece-cost';
import { toolNeed } from '@shared/tooling/tool-need';
import { inDatabase } from '../support/server-process';
import { startFactory } from './factory';
import { storeUsage } from './factory/usage';
import { percentile, report, timed } from './figures';

const rounds = 9;

/** Each read follows a change, so that no answer is shared. */
async function medianAfter(change: () => Promise<unknown>, read: () => Promise<unknown>) {
  const times = [];
  for (let round = 0; round < rounds; round += 1) {
    await change();
    times.push((await timed(read)).time);
  }
  return percentile(times, 0.5);
}

/** The large factory just before the job's next run: each of its 150 running jobs has had a take and a report since the last. */
async function startBusyFactory() {
  const { admin, folder } = await startFactory(1);
  const file = join(folder, 'factory.sqlite');
  const plans = inDatabase(file, 'select id, stepId from productionPlan where good = 0 order by id');
  const began = Date.now() - hour;
  let count = 0;
  const nextPlan = () => plans[(count += 1) % plans.length];
  function take() {
    const { stepId } = nextPlan();
    return admin.call(tools.take, { slotId: count, quantity: 1, userId: 2, stepId });
  }
  function output() {
    const [startAt, endAt] = [0, minute].map((later) => formatTime(began + count * 2000 + later, 'Asia/Shanghai'));
    return admin.call(reporting.report, { planId: nextPlan().id, good: 1, startAt, endAt });
  }
  for (const book of [take, output]) for (let done = 0; done < plans.length; done += 1) await book();
  return { admin, file, take, output };
}

test('Tool need', async () => {
  const { admin, file, take, output } = await startBusyFactory();
  const shortages = () => admin.call(toolNeed.shortages, {});
  const first = await timed(shortages);
  expect(first.result.total).toBeGreaterThan(0);
  const open = await admin.call(productionOrders.list, { open: true, pageSize: 1 });
  const short = await admin.call(productionOrders.list, { toolShort: true, pageSize: 1 });
  const beside = `${open.total} orders, ${short.total} short; the first after a start ${first.time.toFixed(0)} ms`;
  report('The need of all open orders, after a take', await medianAfter(take, shortages), 300, 'ms', beside);
  report('  after a report, with fresh predictions', await medianAfter(output, shortages), 300, 'ms');
  const ofOne = () => admin.call(toolNeed.ofOrder, { id: short.rows[0].id });
  report("  one order's, after a take", await medianAfter(take, ofOne), 300, 'ms');
  const orders = () => admin.call(productionOrders.list, {});
  report('  the orders list with its marks, after a take', await medianAfter(take, orders), 300, 'ms');

  const voided = async () => admin.call(reporting.void, { id: (await output()).id, reason: 'Wrong job' });
  report('  all orders, after a voided report', await medianAfter(voided, shortages), 300, 'ms');
  inDatabase(file, 'update toolLine set piecesPerEdge = null');
  report('  all orders, with no life typed in', await medianAfter(take, shortages), 300, 'ms');
  inDatabase(file, 'update toolLine set piecesPerEdge = 50');
  report('  all orders, with every life typed in', await medianAfter(take, shortages), 300, 'ms');
});

test('The proposal', async () => {
  const { admin, file, take, output } = await startBusyFactory();
  const proposal = () => admin.call(purchaseList.list, {});
  const everything = () => admin.call(purchaseList.list, { show: 'all' });
  const first = await timed(proposal);
  const { total } = await everything();
  expect([total, first.result.total > 0]).toEqual([5000, true]);
  const beside = `${first.result.total} to buy; the first after a start ${first.time.toFixed(0)} ms`;
  report(`The proposal for ${total} products, after a take`, await medianAfter(take, proposal), 300, 'ms', beside);
  report('  after a report, with fresh predictions', await medianAfter(output, proposal), 300, 'ms');
  // Use and prices are kept for five seconds, or until the catalogue changes.
  const [product] = (await admin.call(products.list, { pageSize: 1 })).rows;
  const edit = () => admin.call(products.edit, { ...product, version: null });
  report('  with nothing cached', await medianAfter(edit, proposal), 300, 'ms');
  report('  with all products listed, after a take', await medianAfter(take, everything), 300, 'ms');
  report('  asked again with nothing changed', await medianAfter(proposal, proposal), 300, 'ms');
  const shortages = () => admin.call(toolNeed.shortages, {});
  report("  the jobs' need alone, after a take", await medianAfter(take, shortages), 300, 'ms');
  inDatabase(file, 'delete from toolLine');
  report('  without tool lists, with nothing cached', await medianAfter(edit, proposal), 300, 'ms');
});

test('Tool life and cost', async () => {
  const { admin, file, take } = await startBusyFactory();
  const lives = await admin.call(toolLife.list, {});
  const [{ partId, operationId, productId }] = lives.rows;
  const measured = await admin.call(toolLife.list, { standing: 'measured' });
  const offered = await admin.call(comparisons.offered);
  const reads = {
    [`The list of ${lives.total} lives, ${measured.total} of them measured`]: () => admin.call(toolLife.list, {}),
    "  one part's": () => admin.call(toolLife.list, { partId }),
    "  one product's": () => admin.call(toolLife.list, { productId }),
    'Cost per piece, by part': () => admin.call(pieceCost.list, {}),
    [`The ${offered.length} comparisons on offer`]: () => admin.call(comparisons.offered),
    "  one operation's": () => admin.call(comparisons.get, { operationId }),
  };
  for (const [name, read] of Object.entries(reads)) report(name, await medianAfter(take, read), 1000, 'ms');
  report("The job's run for those bookings", (await timed(() => storeUsage(admin, file))).time / 1000, 10, 's');
});
