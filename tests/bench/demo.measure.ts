import { test } from 'vitest';
import { scratchFolder } from '../support/databases';
import { startServerProcess } from '../support/server-process';
import { percentile, report, timed } from './figures';

const rounds = 5;

test('The demo', async () => {
  const times: number[] = [];
  for (let round = 0; round < rounds; round += 1) {
    const { result: server, time } = await timed(() => startServerProcess(['--demo', '--data', scratchFolder()]));
    await server.stop();
    times.push(time);
  }
  const slowest = `slowest ${Math.round(Math.max(...times))} ms`;
  report('A new demo, from launch until it listens', percentile(times, 0.5), 5000, 'ms', slowest);
});
