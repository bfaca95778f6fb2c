import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { statistics } from '@shared/boards/statistics';
import { addDays } from '@shared/plant/production-day';
import { oeeReport } from '@shared/production/oee';
import { comparisons } from '@shared/tooling/comparison';
import { toolCost } from '@shared/tooling/cost';
import { kits } from '@shared/tooling/kits';
import { onPostgres } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { startShop } from '../../support/shop';

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** In the factory's time. Each fills a demo, so the short run has only the first. */
const moments = [
  ['late on the last day of a month', '2026-08-31T23:30'],
  ['just after midnight on a Sunday, the first of a month', '2026-03-01T00:01'],
  ['as the first shift of a Monday begins', '2026-06-15T07:01'],
  ['on a Wednesday morning', '2026-11-04T10:30'],
  ['on a Saturday afternoon, after a new year', '2027-01-02T15:45'],
].slice(0, isLong ? undefined : 1);

test.skipIf(onPostgres()).for(moments)(
  "the demo's tool use and output are level, one comparison shows a saving, and under a tenth of its cost has no order, when it is made %s",
  { timeout: 180_000 },
  async ([, moment]) => {
    const { admin } = await startShop({ demo: true, at: `${moment}:00+08:00` });
    const today = moment.slice(0, 10);
    const period = { beginTime: addDays(today, -89), endTime: today };
    const { taken, cost } = (await admin.call(statistics, period)).takes;
    const { day: running } = await admin.call(overview.today, {});
    const { days } = await admin.call(overview.output, { beginTime: addDays(running, -88), endTime: running });
    const [best] = await admin.call(comparisons.offered, {});
    expect.soft(best).toMatchObject({ verdict: 'saving', sides: [{ isListed: false }, { isListed: true }] });
    expect.soft(best.yearlySaving?.least).toBeGreaterThan(0);
    // The states agree with the reports: no machine is faster than its cycle times, and one reports nothing.
    const { rows: machines } = await admin.call(oeeReport.list, { beginTime: addDays(running, -14), endTime: running });
    expect.soft(machines.filter(({ planned }) => planned === 0)).toMatchObject([{ machineCode: 'MC-06' }]);
    for (const { machineCode, performance, leftOut } of machines.filter(({ made }) => made > 0))
      expect.soft([performance > 80 && performance < 100, leftOut < 5], machineCode).toEqual([true, true]);
    const figures = {
      taken: { daily: taken, spread: 0.45 },
      output: { daily: days.map(({ output }) => output), spread: 0.3 },
    };

    for (const [name, { daily, spread }] of Object.entries(figures)) {
      // Today is not over yet.
      const whole = daily.slice(0, -1);
      const usual = mean(whole);
      expect.soft(Math.max(...daily) / usual, `the most ${name}`).toBeLessThan(1 + spread);
      expect.soft(Math.min(...whole) / usual, `the least ${name}`).toBeGreaterThan(1 - spread);
      for (const part of [whole.slice(-4), whole.slice(-30), whole.slice(-60, -30), whole.slice(0, -60)])
        expect.soft(Math.abs(mean(part) / usual - 1), `${name} over ${part.length} days`).toBeLessThan(0.2);
    }

    const { rows } = await admin.call(toolCost.order.list, { ...period, pageSize: 1000 });
    expect.soft(rows.find(({ id }) => id === 0).cost / cost, 'the cost of no order').toBeLessThan(0.1);

    // One of its jobs has made pieces and waits two days for more. It is not about to start.
    const now = `${moment.replace('T', ' ')}:00`;
    for (const { started, startAt } of (await admin.call(kits.starting, {})).rows)
      expect.soft(startAt <= (started ? now : addDays(today, 1) + now.slice(10)), `a job at ${startAt}`).toBe(true);

    const endTime = addDays(`${today.slice(0, 8)}01`, -1);
    const lastMonth = await admin.call(statistics, { beginTime: `${endTime.slice(0, 8)}01`, endTime });
    expect(Math.abs(lastMonth.takes.cost / lastMonth.days.length / (cost / 90) - 1)).toBeLessThan(0.25);
  },
);
