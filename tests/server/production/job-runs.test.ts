import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { formatTime, hour } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes, endDowntime } from '@shared/plant/downtime';
import { shifts } from '@shared/plant/shifts';
import { machineStateLog } from '@shared/plant/state-log';
import { jobRuns } from '@shared/production/job-runs';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { statesOf } from '@server/plant/states/states-of';
import { productionOf } from '../../support/production';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const permissions = [
  'production:output:report',
  'production:plan:list',
  'cutter:tool:take',
  'cutter:movement:backdate',
];

/** At 08:00, a mill with an open plan for 100 pieces, and two of its workshop's people who see only their own data. */
async function start() {
  const shop = await startShop({ at: '2026-03-10T08:00:00+08:00' });
  const { admin, given, clock } = shop;
  const make = productionOf(shop);
  const orgId = await given.org('Milling');
  const { id: machineId } = await given.machine({ orgId });
  const worker = (of = orgId) => given.user({ orgId: of, dataScope: '5', permissions });
  async function open(from = 0, until = 10, operatorId?: number) {
    const order = await make.planned({
      plan: { machineId, operatorId, startAt: make.at(from), endAt: make.at(until) },
    });
    return { ...order.plans[0], planId: order.plans[0].id, orderId: order.id };
  }
  const time = (at: number) => formatTime(at, 'Asia/Shanghai').slice(11, 16);
  async function log() {
    const states = await shop.act((work) =>
      statesOf({ ...work, language: 'en' }, [machineId], { from: 0, until: clock.now }),
    );
    return states
      .get(machineId)
      ?.map((span) => `${time(span.from)}-${time(span.until)} ${span.state} ${span.source} ${span.reason}`.trim());
  }
  const shown = async () => (await admin.call(overview.machines, {})).find(({ id }) => id === machineId);
  const pass = (hours: number) => clock.advance(hours * hour);
  return { ...shop, make, machineId, worker, open, log, shown, pass, first: await worker(), second: await worker() };
}

test('a job is set up, run, stopped, handed over and ended by its last piece, and only then is anything running', async () => {
  const { admin, given, make, machineId, first, second, worker, open, log, shown, pass } = await start();
  const [{ planId }, other] = [await open(0, 10, first.id), await open(10, 20)];
  const planState = async () => (await admin.call(productionPlans.get, { id: planId })).state;
  expect([await shown(), await planState()]).toMatchObject([{ state: 'planned', since: null }, 'planned']);

  const outsider = await worker(await given.org('Turning'));
  expect(await outsider.attempt(jobRuns.start, { planId })).toMatchObject({ code: 403 });
  expect(await outsider.attempt(jobRuns.stop, { machineId, reason: 'break' })).toMatchObject({ code: 403 });

  await first.call(jobRuns.setUp, { planId });
  pass(1);
  await first.call(jobRuns.start, { planId });
  await first.call(jobRuns.start, { planId });
  expect([await shown(), await planState()]).toMatchObject([{ state: 'running', since: make.at() }, 'running']);
  pass(1);
  expect((await first.attempt(jobRuns.stop, { machineId, reason: 'nap' })).error).toBe('common.error.choiceGone');
  await first.call(jobRuns.stop, { machineId, reason: 'material' });
  expect(await shown()).toMatchObject({ state: 'stopped', stopReason: 'Waiting for material', isOnJob: true });
  pass(0.5);
  await first.call(jobRuns.start, { planId });
  pass(1.5);

  const canTakeOver = { data: { canTakeOver: true } };
  expect([
    await first.attempt(jobRuns.start, other),
    await second.attempt(jobRuns.start, { planId }),
    await second.attempt(jobRuns.finish, { planId }),
    await second.attempt(reporting.report, make.outputForm(planId, 1)),
  ]).toMatchObject([
    { error: 'jobRun.error.otherJob', ...canTakeOver },
    { error: 'jobRun.error.taken', msg: expect.stringContaining('since 10:30'), ...canTakeOver },
    { error: 'jobRun.error.taken' },
    { code: 403 },
  ]);
  await second.call(jobRuns.start, { planId, takeOver: true });
  expect(await second.call(productionPlans.mine, {})).toMatchObject([{ id: planId }, { id: other.planId }]);
  await first.call(reporting.report, make.outputForm(planId, 60));
  pass(2);
  await second.call(reporting.report, make.outputForm(planId, 40));
  await second.call(jobRuns.finish, { planId });
  expect((await second.attempt(jobRuns.start, { planId })).error).toBe('jobRun.error.done');
  pass(1);

  expect(await log()).toEqual([
    '08:00-09:00 setup person',
    '09:00-10:00 running person',
    '10:00-10:30 stopped person Waiting for material',
    '10:30-12:00 running person',
    '12:00-14:00 running person',
    '14:00-15:00 idle system',
  ]);
  expect(await shown()).toMatchObject({ state: 'idle', isOnJob: false });
});

test('of two people who start one machine at the same instant, one is told of the other', async () => {
  const { first, second, open, log, pass } = await start();
  const [one, other] = [await open(), await open()];
  const replies = await Promise.all([first.attempt(jobRuns.start, one), second.attempt(jobRuns.start, other)]);
  expect(replies.flatMap(({ error }) => error ?? [])).toEqual(['jobRun.error.taken']);
  pass(1);
  expect(await log()).toEqual(['08:00-09:00 running person']);
});

test('a state outlasts a break but not the working day, and nothing is planned or running on a holiday', async () => {
  const { admin, as, make, machineId, first, second, open, log, shown, pass } = await start();
  await admin.call(shifts.add, { name: 'Morning', startTime: '08:00', endTime: '12:00' });
  await admin.call(shifts.add, { name: 'Afternoon', startTime: '13:00', endTime: '17:00' });
  await admin.call(workCalendar.mark, { firstDay: '2026-03-11', lastDay: '2026-03-11', kind: 'holiday' });
  const { planId } = await open(0, 80);
  await first.call(jobRuns.start, { planId });
  pass(10);
  expect(await log()).toEqual(['08:00-17:00 running person']);
  await first.call(reporting.report, make.outputForm(planId, 30, { startAt: make.at(-10), endAt: make.at(-0.5) }));
  async function nextDay(hours: number) {
    pass(hours);
    for (const person of [admin, second]) Object.assign(person, await as(person.id));
  }
  await nextDay(16);
  expect(await log(), 'the report vouches for the overtime').toEqual(['08:00-17:30 running person']);
  expect(await shown()).toMatchObject({ state: 'off', isOnJob: false });
  expect((await admin.call(productionPlans.ofMachine, { id: machineId })).work).toMatchObject({ current: null });

  await nextDay(24);
  expect(await shown()).toMatchObject({ state: 'unknown', isOnJob: true });
  await second.call(jobRuns.start, { planId });
  pass(1);
  expect(await log()).toEqual(['08:00-17:30 running person', '10:00-11:00 running person']);
});

test('a fault is offered to the planner until it is a downtime, and nothing runs during that or by itself after it', async () => {
  const { admin, make, machineId, first, open, log, shown, pass } = await start();
  const { planId } = await open();
  await first.call(jobRuns.start, { planId });
  pass(1);
  await first.call(jobRuns.stop, { machineId, reason: 'fault', note: 'Spindle' });
  const faults = await admin.call(machineStateLog.faults, {});
  expect(faults).toMatchObject([{ machineId, reason: 'Spindle', startAt: make.at() }]);
  pass(0.5);
  const broken = await admin.call(downtimes.add, { machineId, reason: 'Bearing', endAt: make.at(4) });
  expect(await admin.call(machineStateLog.faults, {})).toEqual([]);
  expect(await first.attempt(jobRuns.start, { planId })).toMatchObject({
    error: 'jobRun.error.down',
    msg: expect.stringContaining('Bearing'),
  });
  pass(0.5);
  await admin.call(endDowntime, { id: broken.id });
  await first.call(jobRuns.start, { planId });
  await admin.call(downtimes.add, { machineId, reason: 'Service', startAt: make.at(1), endAt: make.at(2) });
  pass(3);
  await first.call(reporting.report, make.outputForm(planId, 5, { startAt: make.at(-3) }));
  expect(await shown()).toMatchObject({ state: 'unknown' });
  await first.call(jobRuns.start, { planId });
  pass(1);
  expect(await log()).toEqual([
    '08:00-09:00 running person',
    '09:00-09:30 fault person Machine fault',
    '09:30-10:00 fault downtime Bearing',
    '10:00-11:00 running person',
    '11:00-12:00 stopped downtime Service',
    '13:00-14:00 running person',
  ]);
  const { rows } = await admin.call(machineStateLog.list, {});
  expect(rows.map(({ status, minutes }) => `${status} ${minutes}`)).toEqual([
    'holds 60',
    'lapsed 60',
    'lapsed 30',
    'ended 60',
  ]);
});

test('a job leaves its machine when its order is paused or cancelled, and when its plan is moved or removed', async () => {
  const { admin, given, first, open, shown, pass } = await start();
  const { id: elsewhere } = await given.machine();
  type Job = Awaited<ReturnType<typeof open>>;
  const endings = [
    (job: Job) => admin.call(orderActions.pause, { id: job.orderId, reason: 'Drawing' }),
    (job: Job) => admin.call(orderActions.cancel, { id: job.orderId, reason: 'Not wanted' }),
    (job: Job) => admin.call(planning.edit, { ...job, machineId: elsewhere }),
    (job: Job) => admin.call(planning.remove, { id: job.id }),
  ];
  const reasons = [];
  for (const end of endings) {
    const job = await open();
    await first.call(jobRuns.start, job);
    pass(1);
    await end(job);
    expect(await shown()).toMatchObject({ state: 'idle', isOnJob: false });
    reasons.push((await admin.call(machineStateLog.list, {})).rows[0].reason);
  }
  expect(reasons).toEqual(['Order paused', 'Order closed', 'Plan changed', 'Plan changed']);
});

test('a job that is started ahead of its turn gets the takes, and goes first in the forecast', async () => {
  const { admin, given, make, machineId, first, second, open, pass } = await start();
  const { slotId } = await given.stockedSlot({ onHand: 9 });
  const [due, early] = [await open(0, 4, first.id), await open(30, 33)];
  async function charged(person: typeof first, more = {}) {
    await person.call(tools.take, { slotId, quantity: 1, ...more });
    return (await admin.call(movements.list, { orderByColumn: 'id', isAsc: 'desc' })).rows[0].orderId;
  }
  const expectedEnd = async ({ id }: typeof due) => (await admin.call(productionPlans.get, { id })).expectedEnd;
  expect(await charged(first)).toBe(due.orderId);
  await first.call(jobRuns.start, early);
  pass(1);
  expect([await charged(first), await charged(second, { machineId })]).toEqual([early.orderId, early.orderId]);
  expect([await expectedEnd(early), await expectedEnd(due)]).toEqual([make.at(2), make.at(6)]);

  await first.call(jobRuns.finish, early);
  expect(await charged(first)).toBe(due.orderId);
  expect(await charged(first, { occurredAt: make.at(-0.5) }), 'a slip').toBe(early.orderId);
});

test('a supervisor corrects a reason and ends a forgotten state, within their own workshop', async () => {
  const { admin, given, make, machineId, first, open, log, shown, pass } = await start();
  const { planId } = await open();
  await first.call(jobRuns.stop, { machineId, reason: 'other' });
  pass(1);
  await first.call(jobRuns.start, { planId });
  pass(5);
  const [running, stop] = (await admin.call(machineStateLog.list, { machineId })).rows;
  const orgId = await given.org('Turning');
  const stranger = await given.user({
    orgId,
    dataScope: '3',
    permissions: ['cutter:downtime:edit', 'cutter:downtime:list'],
  });
  expect((await stranger.call(machineStateLog.list, {})).total).toBe(0);
  expect([
    await stranger.attempt(machineStateLog.end, { id: running.id, endAt: make.at() }),
    await admin.attempt(machineStateLog.giveReason, { id: running.id, reason: 'break' }),
    await admin.attempt(machineStateLog.end, { id: running.id, endAt: make.at(1) }),
    await admin.attempt(machineStateLog.end, { id: stop.id, endAt: make.at(-4) }),
  ]).toMatchObject([
    { code: 403 },
    ...['noStop', 'outside', 'outside'].map((key) => ({ error: `machineState.error.${key}` })),
  ]);

  await admin.call(machineStateLog.giveReason, { id: stop.id, reason: 'fault', note: 'Chuck' });
  await admin.call(machineStateLog.end, { id: running.id, endAt: make.at(-3) });
  expect(await log()).toEqual(['08:00-09:00 fault person Machine fault', '09:00-11:00 running person']);
  expect(await shown()).toMatchObject({ state: 'planned' });
  expect(readSheet(await admin.download(machineStateLog.export)).rows).toMatchObject([
    { State: 'Running', Minutes: 120 },
    { State: 'Fault', Reason: 'Machine fault', Minutes: 60 },
  ]);
});
