// Work that is done stays with its day, shift, machine and workshop, whatever is changed later.
import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { machines } from '@shared/plant/machines';
import { months } from '@shared/plant/months';
import { shifts } from '@shared/plant/shifts';
import { tools } from '@shared/crib/tools';
import { outputReports, outputSummary } from '@shared/production/output';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { trace } from '@shared/tooling/trace';
import { configuration } from '@shared/system/configuration';
import { orgs } from '@shared/system/orgs';
import { day as dayLength, hour } from '@shared/core/time';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

/** `DD HH:mm` of March. */
const march = (time: string) => `2026-03-${time}:00`;
const worked = (from: string, until: string) => ({ startAt: march(from), endAt: march(until) });

const dayShift = { name: 'Day', startTime: '08:00', endTime: '20:00' };
const nightShift = { name: 'Night', startTime: '20:00', endTime: '06:00' };

async function withShifts(time: string) {
  const shop = await startShop({ at: `${march(time).replace(' ', 'T')}+08:00` });
  const day = await shop.admin.call(shifts.add, dayShift);
  const night = await shop.admin.call(shifts.add, nightShift);
  return { ...shop, make: productionOf(shop), day, night };
}

type Factory = Awaited<ReturnType<typeof withShifts>>;

async function setZone({ admin }: Factory, configValue: string) {
  const [row] = (await admin.call(configuration.list, { configKey: 'sys.factory.timeZone' })).rows;
  await admin.call(configuration.edit, { ...row, configValue });
}

const changes: Record<string, (factory: Factory) => Promise<unknown>> = {
  'a shift is added': ({ admin }) => admin.call(shifts.add, { name: 'Dawn', startTime: '06:00', endTime: '08:00' }),
  'a shift is edited': ({ admin, night }) =>
    admin.call(shifts.edit, { ...night, ...nightShift, name: 'Late', endTime: '22:00' }),
  'a shift is disabled': ({ admin, day }) => admin.call(shifts.edit, { ...day, ...dayShift, enabled: false }),
  'both shifts are deleted': ({ admin, day, night }) => admin.call(shifts.remove, { ids: [night.id, day.id] }),
  'the time zone moves west': (factory) => setZone(factory, 'America/Los_Angeles'),
  'the time zone moves east': (factory) => setZone(factory, 'Pacific/Kiritimati'),
};

test.each(Object.keys(changes))("yesterday's plan and output stay as they were when %s", async (change) => {
  const factory = await withShifts('10 10:00');
  const { admin, make } = factory;
  // 66 hours of shifts, at 10 pieces an hour.
  const [{ id }] = (await make.planned({ quantity: 660, plan: worked('08 14:00', '11 14:00') })).plans;
  await make.report(id, 70, worked('10 00:00', '10 05:00'));
  const days = async () => (await admin.call(overview.output, { beginTime: '2026-03-07', endTime: '2026-03-12' })).days;
  const past = [{ planned: 0 }, { planned: 160 }, { day: '2026-03-09', planned: 220, output: 70 }];
  expect((await days()).slice(0, 3)).toMatchObject(past);

  await changes[change](factory);

  const after = await days();
  expect(after.slice(0, 3)).toMatchObject(past);
  expect(after.reduce((sum, { planned }) => sum + planned, 0)).toBe(660);
  // The times are those that the list now shows, in whichever zone.
  const [{ startAt, endAt }] = (await admin.call(outputReports.list, {})).rows;
  await make.report(id, 5, { startAt, endAt });
  expect((await admin.call(outputSummary.list, {})).rows).toMatchObject([
    { day: '2026-03-09', shiftName: 'Night', good: 75 },
  ]);
});

test('a change of shifts applies to the whole of today, but a night shift past midnight ends as it began', async () => {
  const { admin, clock, make, day, night } = await withShifts('10 03:00');
  const [{ id }] = (await make.planned({ quantity: 440, plan: worked('09 08:00', '11 06:00') })).plans;
  await admin.call(shifts.remove, { ids: [night.id] });
  expect(await admin.call(overview.today, {})).toMatchObject({ day: '2026-03-09', planned: 220 });

  clock.advance(8 * hour);
  await admin.call(shifts.edit, { ...day, ...dayShift, name: 'Long day', startTime: '07:00' });
  expect(await admin.call(overview.today, {})).toMatchObject({ day: '2026-03-10', planned: 220, plannedByNow: 68 });
  await make.report(id, 1, worked('10 04:00', '10 05:00'));
  await make.report(id, 1, worked('10 07:00', '10 07:30'));
  expect((await admin.call(outputReports.list, {})).rows).toMatchObject([
    { day: '2026-03-10', shiftName: 'Long day' },
    { day: '2026-03-09', shiftName: 'Night' },
  ]);
});

test('work stays with its machine and its tools when the plan is moved, also when it is reported afterwards', async () => {
  const { admin, given, clock, make } = await withShifts('10 10:00');
  const [plan] = (await make.planned({ quantity: 2000 })).plans;
  const [lathe, spare] = [plan.machineId, await given.machine()];
  const [onLathe, onSpare] = [await given.stockedSlot(), await given.stockedSlot()];
  await admin.call(tools.take, { slotId: onLathe.slotId, quantity: 1 });
  await admin.call(tools.take, { slotId: onSpare.slotId, quantity: 1, machineId: spare.id });
  await make.report(plan.id, 1302, worked('10 08:00', '10 10:00'));
  clock.advance(2 * hour);
  await admin.call(planning.edit, { ...plan, machineId: spare.id });
  clock.advance(2 * hour);

  const late = await make.report(plan.id, 98, worked('10 10:00', '10 12:00'));
  const since = await make.report(plan.id, 50, worked('10 12:00', '10 14:00'));

  for (const [{ lotCode }, machineName, { product }] of [
    [late, 'Machine 1', onLathe],
    [since, spare.name, onSpare],
  ])
    expect(await admin.call(trace.lot, { lot: lotCode })).toMatchObject({
      work: [{ machineName }],
      tools: [{ specification: product.specification }],
    });
  const bars = async () =>
    (await admin.call(productionPlans.timeline, { firstDay: '2026-03-10', days: 1 })).machines.map(
      ({ plans }) => plans,
    );
  const onOldMachine = { ...worked('10 08:00', '10 12:00'), good: 1400, state: 'done', plannedOn: spare.name };
  expect(await bars()).toMatchObject([
    [onOldMachine],
    [{ ...worked('10 12:00', '10 16:00'), good: 50, made: 50, quantity: 600, plannedOn: null }],
  ]);
  expect(await admin.call(productionPlans.get, plan)).toMatchObject({
    good: 1450,
    elsewhere: [{ machineId: lathe, good: 1400 }],
  });
  const slip = (time: string) => admin.call(productionPlans.running, { occurredAt: march(time) });
  expect([await slip('10 11:00'), await slip('10 13:00')].map((at) => at.plan.machineId)).toEqual([lathe, spare.id]);

  await admin.call(planning.edit, { ...plan, machineId: spare.id, ...worked('20 08:00', '21 08:00') });
  expect(await bars()).toMatchObject([[onOldMachine], []]);
});

test('a report can name its machine, among those that its reporter is offered', async () => {
  const { admin, given, make } = await withShifts('10 10:00');
  const [ours, theirs] = [await given.org(), await given.org()];
  const operator = await given.user({ permissions: ['production:output:report'], dataScope: '5', orgId: ours });
  const [{ id }] = (await make.planned({ operatorId: operator.id })).plans;
  const on = async (machine: object) =>
    operator.attempt(reporting.report, make.outputForm(id, 1, { machineId: (await given.machine(machine)).id }));

  expect(await on({ orgId: theirs })).toMatchObject({ code: 403 });
  expect((await on({ orgId: ours, enabled: 0 })).fields).toHaveProperty('machineId');
  await on({ orgId: ours, name: 'Spare' });
  expect((await admin.call(outputReports.list, {})).rows).toMatchObject([{ machineName: 'Spare', orgId: ours }]);
});

test('output stays with its workshop when the machine goes to another, and that workshop is kept', async () => {
  const { admin, given, make, companyId } = await withShifts('10 10:00');
  const orgId = await given.org('Old workshop');
  const machine = await given.machine({ orgId });
  await make.lot({ plan: { machineId: machine.id } });

  await admin.call(machines.edit, { id: machine.id, name: machine.name, code: 'M', orgId: companyId });

  expect((await admin.call(outputReports.list, { orgId })).rows).toMatchObject([{ orgName: 'Old workshop' }]);
  expect(await admin.attempt(orgs.remove, { ids: [orgId] })).toMatchObject({ error: 'common.error.hasHistory' });
});

test('work may begin a week before its plan and no earlier, unless the plan was put off after it had begun', async () => {
  const { admin, make } = await withShifts('20 10:00');
  const [plan] = (await make.planned({ plan: worked('22 08:00', '23 08:00') })).plans;
  const attempt = (times: object) => admin.attempt(reporting.report, make.outputForm(plan.id, 1, times));

  for (const day of ['1999-03-20', '2025-10-20', '2026-03-15'])
    expect((await attempt({ startAt: `${day} 07:59:00`, endAt: `${day} 09:00:00` })).fields).toEqual({
      startAt: expect.stringContaining('The plan starts on 2026-03-22 08:00, and work can begin at most 7 days before'),
    });
  expect(await attempt(worked('15 08:00', '15 09:00'))).toMatchObject({ code: 200 });
  await admin.call(planning.edit, { ...plan, ...worked('30 08:00', '31 08:00') });
  expect(await attempt(worked('15 09:00', '15 10:00'))).toMatchObject({ code: 200 });
  expect(await attempt(worked('14 09:00', '14 10:00'))).toMatchObject({ error: 'production.error.beforePlan' });
});

test("output cannot be reported or moved into a closed month, but that month's reports can be corrected and voided", async () => {
  const { admin, as, clock, make } = await withShifts('31 10:00');
  const [{ id: planId }] = (await make.planned()).plans;
  const ofMarch = await make.report(planId, 52);
  clock.advance(dayLength);
  const april = await as(admin.id);
  await april.call(months.close, { month: '2026-03' });
  const report = (times: object) => april.attempt(reporting.report, make.outputForm(planId, 1, times));
  const correct = (id: number, form: object) => april.attempt(reporting.correct, { id, reason: 'Mistyped', ...form });

  const nightOfThe31st = { startAt: '2026-04-01 01:00:00', endAt: '2026-04-01 05:00:00' };
  const { data: ofApril } = await report({});
  const refused = [
    await report(worked('31 11:00', '31 12:00')),
    await report(nightOfThe31st),
    await correct(ofApril.id, { good: 1, ...worked('31 11:00', '31 12:00') }),
  ];
  expect(refused).toMatchObject(refused.map(() => ({ error: 'month.error.closed' })));
  expect(await correct(ofMarch.id, { good: 25, ...worked('31 08:00', '31 09:00') })).toMatchObject({ code: 200 });
  expect(await april.attempt(reporting.void, { id: ofMarch.id, reason: 'Twice' })).toMatchObject({ code: 200 });
  await april.call(months.reopen, { month: '2026-03', reason: 'A report was missing' });
  expect(await report(nightOfThe31st)).toMatchObject({ code: 200 });
});

test("the report form offers what is unreported of the person's own shift, also after it has ended", async () => {
  const { as, given, clock, make } = await withShifts('10 22:00');
  const [dora, nils] = [await given.user({ role: 'operator' }), await given.user({ role: 'operator' })];
  const order = await make.planned({ operatorId: dora.id, plan: worked('10 09:00', '14 20:00') });
  const report = (who: typeof dora, from: string, until: string) =>
    make.report(order.plans[0].id, 1, { operatorId: who.id, ...worked(from, until) });
  async function offered(who: { id: number }) {
    const [plan] = (await (await as(who.id)).call(productionPlans.sheet, { id: order.id })).plans;
    return [plan.unreportedFrom, plan.unreportedUntil].map((time) => time.slice(8, 16));
  }

  expect(await offered(dora)).toEqual(['10 09:00', '10 20:00']);
  expect(await offered(nils)).toEqual(['10 20:00', '10 22:00']);
  await report(dora, '10 09:00', '10 13:00');
  await report(nils, '10 20:00', '10 21:30');
  expect(await offered(dora)).toEqual(['10 13:00', '10 20:00']);
  expect(await offered(await given.user({ role: 'supervisor' }))).toEqual(['10 13:00', '10 20:00']);
  expect(await offered(nils)).toEqual(['10 21:30', '10 22:00']);

  await report(dora, '10 13:00', '10 20:00');
  clock.advance(11 * hour);
  expect([await offered(dora), await offered(nils)]).toEqual([
    ['11 08:00', '11 09:00'],
    ['10 21:30', '11 06:00'],
  ]);
  clock.advance(14 * hour);
  expect(await offered(dora)).toEqual(['11 08:00', '11 20:00']);
});
