import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tools } from '@shared/crib/tools';
import { workCalendar } from '@shared/plant/calendar';
import { productionOrders } from '@shared/production/orders';
import { toolNeed } from '@shared/tooling/tool-need';
import { inDatabase } from '../support/server-process';
import { startFactory } from './factory';
import { percentile, report, timed } from './figures';

const rounds = 9;

test('Tool need', async () => {
  const { admin, folder } = await startFactory(1);
  let count = 0;
  const take = () => admin.call(tools.take, { slotId: (count += 1), quantity: 1, userId: 2 });
  function changeCalendar() {
    const date = `${2100 + (count += 1)}-01-01`;
    return admin.call(workCalendar.reset, { firstDay: date, lastDay: date });
  }
  /** Each read follows a change, so that no answer is shared. */
  async function medianAfter(change: () => Promise<unknown>, read: () => Promise<unknown>) {
    const times = [];
    for (let round = 0; round < rounds; round += 1) {
      await change();
      times.push((await timed(read)).time);
    }
    return percentile(times, 0.5);
  }

  const shortages = () => admin.call(toolNeed.shortages, {});
  const first = await timed(shortages);
  expect(first.result.total).toBeGreaterThan(0);
  const open = await admin.call(productionOrders.list, { open: true, pageSize: 1 });
  const short = await admin.call(productionOrders.list, { toolShort: true, pageSize: 1 });
  const beside = `${open.total} orders, ${short.total} short; the first after a start ${first.time.toFixed(0)} ms`;
  report('The need of all open orders, after a take', await medianAfter(take, shortages), 300, 'ms', beside);
  report('  with fresh predictions too', await medianAfter(changeCalendar, shortages), 300, 'ms');
  const ofOne = () => admin.call(toolNeed.ofOrder, { id: short.rows[0].id });
  report("  one order's, after a take", await medianAfter(take, ofOne), 300, 'ms');

  // Until the job has stored this factory's usage, each read above also works out the measured lives.
  inDatabase(join(folder, 'factory.sqlite'), 'update toolLine set piecesPerEdge = 50 where piecesPerEdge is null');
  report('  all orders, with every life typed in', await medianAfter(take, shortages), 300, 'ms');
});
