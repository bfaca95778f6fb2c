import { expect, test } from 'vitest';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes } from '@shared/plant/downtime';
import { shifts } from '@shared/plant/shifts';
import { checks } from '@shared/production/checks';
import { jobRuns } from '@shared/production/job-runs';
import { lotActions } from '@shared/production/lot-actions';
import { dayStrips, machineTimes, oeeDetail, oeeReport, stopReport } from '@shared/production/oee';
import { parts } from '@shared/production/parts';
import { reporting } from '@shared/production/reporting';
import { productionOf } from '../../support/production';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const [tenth, eleventh] = ['2026-03-10', '2026-03-11'].map((day) => ({ beginTime: day, endTime: day }));

/** A lathe with one job, on the morning of 10 March. Times are hours and minutes since that day's midnight. */
async function start(times: string[], operations: object[] = [{ name: 'Turn', seconds: 240 }]) {
  const shop = await startShop({ at: '2026-03-10T05:00:00+08:00' });
  const { admin, clock, given } = shop;
  for (const shift of times) {
    const [name, startTime, endTime] = shift.split(' ');
    await admin.call(shifts.add, { name, startTime, endTime });
  }
  const make = productionOf(shop);
  const part = await make.part([], { operations });
  const { plans } = await make.planned({ partId: part.id, quantity: 1000, plan: { endAt: '2026-03-14 00:00:00' } });
  const [{ id: planId, machineId }] = plans;

  const instantOf = (time: string) =>
    Date.parse('2026-03-10T00:00:00+08:00') + (Number(time.slice(0, 2)) * 60 + Number(time.slice(3))) * 60_000;
  const wall = (time: string) => make.at((instantOf(time) - clock.now) / 3_600_000);
  // A sign-in does not outlast the hours between two steps.
  async function at(time: string) {
    clock.advance(instantOf(time) - clock.now);
    return shop.as(admin.id);
  }
  return {
    ...shop,
    part,
    machineId,
    wall,
    at,
    other: await given.machine(),
    run: async (time: string, step: 'setUp' | 'start' | 'finish') => (await at(time)).call(jobRuns[step], { planId }),
    stop: async (time: string, reason: string) => (await at(time)).call(jobRuns.stop, { machineId, reason }),
    report: async (time: string, from: string, until: string, good: number, scrap = 0) =>
      (await at(time)).call(reporting.report, { planId, good, scrap, startAt: wall(from), endAt: wall(until) }),
  };
}

// Worked out on paper in docs/machines.md.
test('OEE matches a day worked out separately, across midnight and a break', async () => {
  const shop = await start(['Evening 16:00 20:00', 'Night 20:30 04:30']);
  const { run, stop, report, at, wall, machineId, other } = shop;
  const maintenance = { machineId, kind: 'planned', startAt: wall('28:00'), endAt: wall('28:30'), reason: 'Oil' };
  await shop.admin.call(downtimes.add, maintenance);
  await run('16:30', 'setUp');
  await run('17:15', 'start');
  const early = await report('22:00', '17:15', '22:00', 49, 2);
  await stop('23:40', 'material');
  await run('24:20', 'start');
  await stop('26:00', 'fault');
  await run('26:30', 'start');
  await run('27:40', 'finish');
  // Reported the next afternoon, once with a typing mistake.
  const mistyped = await report('38:00', '22:00', '27:40', 540);
  const late = await report('38:00', '22:00', '27:40', 54);
  const user = await at('38:30');
  await user.call(reporting.void, { id: mistyped.id, reason: 'Mistyped' });
  await user.call(lotActions.inspect, { lotId: early.lotId, accepted: 45, rework: 3, rejected: 1, defects: ['size'] });
  await user.call(lotActions.reworked, { lotId: early.lotId, quantity: 3 });
  await user.call(lotActions.inspect, { lotId: early.lotId, accepted: 2, rejected: 1, defects: ['size'] });
  await user.call(lotActions.inspect, { lotId: late.lotId, accepted: 53, rejected: 1, defects: ['size'] });

  const day = { oee: 59.4, availability: 79.5, performance: 80, quality: 93.3, utilization: 86.4 };
  const times = { planned: 11, running: 8.75, setup: 0.75, stopped: 0.67, fault: 0.5, idle: 0.33, unknown: 0.5 };
  const expected = { ...day, ...times, downtime: 0.5, extra: 0, earned: 7, made: 105, good: 98 };
  const { rows } = await user.call(oeeReport.list, tenth);
  expect(rows.find((row) => row.machineId === machineId)).toMatchObject({ ...expected, remark: null });
  expect(rows.find((row) => row.machineId === other.id)).toMatchObject({ oee: null, unknown: 12, remark: 'noStates' });
  expect(await user.call(oeeReport.totals, tenth)).toMatchObject({ ...expected, unknown: 12.5 });
  expect(await user.call(oeeDetail, { ...tenth, machineId })).toMatchObject({
    ...expected,
    operations: [{ operation: 'Turn', seconds: 240, made: 105, good: 98, earned: 7 }],
  });
  expect((await user.call(oeeReport.list, { ...tenth, machineId, groupBy: 'shift' })).rows).toMatchObject([
    { shiftName: 'Evening', planned: 3.5, running: 2.75, made: 33, availability: 78.6, performance: 80 },
    { shiftName: 'Night', planned: 7.5, running: 6, made: 72, availability: 80, performance: 80 },
  ]);
  expect(await user.call(oeeDetail, { ...tenth, machineId, shift: 'Night' })).toMatchObject({ made: 72 });
  expect(await user.call(oeeDetail, { ...eleventh, machineId })).toMatchObject({ made: 0, leftOut: 0, oee: null });

  expect((await user.call(stopReport.list, tenth)).rows).toMatchObject([
    { kind: 'stopped', stops: 1, hours: 0.67, longest: 40, share: 57.1 },
    { kind: 'fault', stops: 1, hours: 0.5, longest: 30, share: 42.9 },
  ]);
  const inChinese = await user.call(stopReport.list, tenth, { 'accept-language': 'zh-CN' });
  expect(inChinese.rows.map(({ reason }) => reason)).toEqual(['待料', '机床故障']);
  const { machines } = await user.call(dayStrips, { day: '2026-03-10', machineId });
  expect(machines[0]).toMatchObject({ oee: 59.4, utilization: 86.4 });
  expect(machines[0].stretches.map(({ kind, startAt }) => `${startAt.slice(11, 16)} ${kind}`).join(', ')).toBe(
    '04:30 off, 16:00 unknown, 16:30 setup, 17:15 running, 20:00 off, 20:30 running, 23:40 stopped, 00:20 running, ' +
      '02:00 fault, 02:30 running, 03:40 idle, 04:00 downtime',
  );
  const faults = await user.call(machineTimes.list, { ...tenth, kind: 'fault' });
  expect(faults.rows).toMatchObject([{ startAt: '2026-03-11 02:00:00', minutes: 30, day: '2026-03-10' }]);
  const sheet = readSheet(await user.download(oeeReport.export, { ...tenth, machineId }));
  expect(sheet.rows.map((row) => Number(row['OEE (%)']))).toEqual([59.4, 59.4]);
});

test('pieces made in unknown time are left out, and running time waits for its report', async () => {
  const { run, report, at, machineId } = await start(['Day 08:00 16:00']);
  const figures = async (time: string) => (await at(time)).call(oeeDetail, { ...tenth, machineId });
  await run('10:00', 'start');
  expect(await figures('11:00')).toMatchObject({
    availability: 100,
    performance: null,
    oee: null,
    remark: 'notReported',
  });
  await report('12:00', '08:00', '12:00', 48);
  expect(await figures('13:00')).toMatchObject({
    unknown: 2,
    made: 24,
    leftOut: 24,
    awaited: 1,
    performance: 80,
    oee: 80,
  });

  // Reported with the time of a stop, the pieces still belong to the run before it.
  await run('13:00', 'finish');
  await report('13:30', '13:20', '13:30', 12);
  expect(await figures('13:30')).toMatchObject({ running: 3, made: 36, leftOut: 24, awaited: 0, performance: 80 });
  await report('13:30', '12:00', '13:00', 20);
  expect(await figures('13:30')).toMatchObject({ performance: 124.4, remark: 'tooFast' });
});

test('work on a holiday adds to the planned time, and standing still there counts for nothing', async () => {
  const { admin, run, stop, report, at, machineId } = await start(['Day 08:00 16:00']);
  await admin.call(workCalendar.mark, { firstDay: '2026-03-10', lastDay: '2026-03-10', kind: 'holiday' });
  await run('09:00', 'start');
  await stop('11:00', 'material');
  await report('11:00', '09:00', '11:00', 27);
  const user = await at('15:00');
  const expected = { planned: 2, extra: 2, stopped: 0, unknown: 0, availability: 100, oee: 90 };
  expect((await user.call(oeeReport.list, tenth)).rows).toMatchObject([{ machineId, ...expected }]);
  expect((await user.call(stopReport.list, tenth)).total).toBe(0);
});

test('a missing cycle time gives no figure until the part has one, and rework between operations is not good', async () => {
  const operations = [{ name: 'Turn', inspected: true }, { name: 'Mill' }];
  const { run, report, at, machineId, part } = await start(['Day 08:00 16:00'], operations);
  await run('08:00', 'start');
  const { id: reportId } = await report('10:00', '08:00', '10:00', 20);
  const user = await at('10:00');
  await user.call(checks.inspect, { reportId, accepted: 17, rework: 2, rejected: 1, defects: ['size'] });
  await user.call(checks.reworked, { reportId, quantity: 2 });
  await user.call(checks.inspect, { reportId, accepted: 2 });
  const known = { availability: 100, quality: 85 };
  expect(await user.call(oeeDetail, { machineId })).toMatchObject({
    ...known,
    performance: null,
    oee: null,
    remark: 'noCycleTime',
    operations: [{ operation: 'Turn', seconds: null }],
  });
  expect(await user.call(oeeReport.totals, {})).toMatchObject({ ...known, oee: null });

  const stored = await user.call(parts.get, { id: part.id });
  await user.call(parts.edit, { ...stored, operations: stored.operations.map((one) => ({ ...one, seconds: 180 })) });
  expect(await user.call(oeeDetail, { ...tenth, machineId })).toMatchObject({ performance: 50, oee: 42.5 });
});

test('a workshop sees only its own machines, and a period has a limit', async () => {
  const shop = await start(['Day 08:00 16:00']);
  const { given, run, stop, at, machineId } = shop;
  const orgId = await given.org('Grinding');
  const own = await given.machine({ orgId });
  const { id } = await given.user({ orgId, permissions: ['production:oee:list'], dataScope: '3' });
  await run('08:00', 'start');
  await stop('09:00', 'material');
  await at('10:00');
  const foreman = await shop.as(id);
  expect((await foreman.call(oeeReport.list, {})).rows).toMatchObject([{ machineId: own.id }]);
  expect((await foreman.call(dayStrips, {})).machines).toMatchObject([{ machineId: own.id }]);
  expect(await foreman.call(oeeDetail, { machineId })).toMatchObject({ planned: 0, operations: [] });
  for (const list of [stopReport.list, machineTimes.list])
    expect((await foreman.call(list, { machineId })).total).toBe(0);
  for (const beginTime of ['2025-03-09', '2026-03-11'])
    expect(await foreman.attempt(oeeReport.list, { beginTime })).toMatchObject({ error: 'oee.error.period' });
});
