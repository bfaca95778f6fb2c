import { setTimeout } from 'node:timers/promises';
import { test } from 'vitest';
import { tools } from '@shared/crib/tools';
import { boards, timeBoard } from './board-requests';
import { startFactory } from './factory';
import { percentile, report } from './figures';

const rounds = 20;

test('Boards', async () => {
  const factories = [await startFactory(1), await startFactory(0.1)];
  let slotId = 0;
  for (const [name, calls] of Object.entries(boards)) {
    const times: number[][] = [[], []];
    for (let round = 0; round <= rounds; round += 1) {
      for (const [size, { admin }] of factories.entries()) {
        // After a take, nothing is answered from a shared result.
        await admin.call(tools.take, { slotId: (slotId += 1), quantity: 1 });
        await setTimeout(150);
        const { time } = await timeBoard(admin, calls);
        if (round > 0) times[size].push(time);
      }
    }
    const [large, small] = times.map((all) => percentile(all, 0.95));
    report(`${name}, 95th percentile`, large, 100, 'ms', `small factory ${small.toFixed(1)} ms`);
  }
});
