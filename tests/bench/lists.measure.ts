import { test } from 'vitest';
import { startFactory } from './factory';
import { percentile, report, timed } from './figures';
import { listsAndPickers, requestsFor } from './list-requests';

const rounds = 5;

test('Lists and pickers', async () => {
  const factories = [await startFactory(1), await startFactory(0.1)];
  const figures: { large: number[]; small: number[]; figure: number; most: number }[] = [];
  for (const route of listsAndPickers) {
    const [large, small]: number[][] = [[], []];
    const requests = await Promise.all(factories.map(({ admin }) => requestsFor(admin, route)));
    let slowest = { time: 0, request: {} };
    // The first round prepares the statements, as the first use in a day would.
    for (let round = 0; round <= rounds; round += 1) {
      for (const [size, { admin }] of factories.entries()) {
        for (const request of requests[size]) {
          const { time } = await timed(() => admin.call(route, request));
          if (round === 0) continue;
          [large, small][size].push(time);
          if (size === 0 && time > slowest.time) slowest = { time, request };
        }
      }
    }
    const [figure, baseline] = [percentile(large, 0.95), percentile(small, 0.95)];
    const most = Math.min(50, Math.max(10, baseline * 3));
    const cause = figure > most ? `; slowest ${JSON.stringify(slowest.request)}` : '';
    report(route.path, figure, most, 'ms', `small factory ${baseline.toFixed(1)} ms${cause}`);
    figures.push({ large, small, figure, most });
  }

  const [all, allSmall] = (['large', 'small'] as const).map((size) =>
    percentile(
      figures.flatMap((one) => one[size]),
      0.95,
    ),
  );
  const over = (test: (one: (typeof figures)[number]) => boolean) => figures.filter(test).length;
  const each = `of ${figures.length}, ${over(({ figure }) => figure > 50)} are over 50 ms, and ${over(({ figure, most }) => figure > most)} miss either target`;
  report(
    'All lists and pickers together',
    all,
    Math.min(50, allSmall * 3),
    'ms',
    `small factory ${allSmall.toFixed(1)} ms; ${each}`,
  );
});
