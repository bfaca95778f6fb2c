import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { wall } from '@shared/boards/wall';
import { hour } from '@shared/core/time';
import { downtimes, endDowntime } from '@shared/plant/downtime';
import { machineHeading, machines } from '@shared/plant/machines';
import { productionPlans } from '@shared/production/plans';
import { workCalendarOf } from '@server/plant/work-calendar';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test('a broken machine is down everywhere until it is reported back, and planned downtime ends by itself', async () => {
  const shop = await startShop();
  const { admin, clock } = shop;
  const { at, planned, report } = productionOf(shop);
  const [{ id: planId, machineId }] = (await planned({ plan: { endAt: at(48) } })).plans;
  const machine = { id: machineId };
  const work = async () => (await admin.call(productionPlans.ofMachine, machine)).work;
  const statuses = async () => (await admin.call(downtimes.list, {})).rows.map(({ status }) => status);
  const refusal = async (form: object) =>
    (await admin.attempt(downtimes.add, { machineId, endAt: at(1), reason: 'Again', ...form })).error;

  const broken = await admin.call(downtimes.add, { machineId, endAt: at(2), reason: 'Spindle' });
  const service = await admin.call(downtimes.add, { machineId, startAt: at(4), endAt: at(7), reason: 'Service' });
  expect([broken, service]).toMatchObject([
    { kind: 'breakdown', status: 'down', startAt: at(), hours: 2 },
    { kind: 'planned', status: 'coming', hours: 3 },
  ]);
  const down = { state: 'down', downReason: 'Spindle' };
  expect(await admin.call(overview.machines, {})).toMatchObject([down]);
  expect((await admin.call(wall, {})).production).toMatchObject({ machinesRunning: 0, machines: [down] });
  expect(await admin.call(machines.get, machine)).toMatchObject({ downReason: 'Spindle' });
  expect(await admin.call(machineHeading, machine)).toMatchObject({ down: { id: broken.id, endAt: at(2) } });
  expect(await work()).toMatchObject({ current: null, next: { id: planId }, plannedHours: 43, workingHours: 163 });
  await report(planId, 3);

  expect([
    await refusal({}),
    await refusal({ startAt: at(6), endAt: at(8) }),
    await refusal({ startAt: at(9), endAt: at(8) }),
    await refusal({ startAt: at(9), endAt: at(10), kind: 'breakdown' }),
    await refusal({ endAt: at(400 * 24) }),
    (await admin.attempt(endDowntime, service)).error,
    (await admin.attempt(endDowntime, { ...broken, backAt: at(1) })).error,
  ]).toEqual(
    ['alreadyDown', 'overlap', 'endsFirst', 'futureBreakdown', 'tooLong', 'notBegun', 'backLater'].map(
      (key) => `downtime.error.${key}`,
    ),
  );

  clock.advance(3.5 * hour);
  await admin.call(downtimes.edit, { ...broken, reason: 'Spindle bearing' });
  expect(await statuses()).toEqual(['coming', 'overdue']);
  expect((await shop.act(workCalendarOf)).downtimes[0]).toMatchObject({ until: clock.now + 23.5 * hour });
  await admin.call(endDowntime, { id: broken.id, backAt: at(-0.5) });
  expect(await admin.call(downtimes.get, broken)).toMatchObject({ status: 'over', endAt: at(-0.5), hours: 3 });
  expect(await admin.call(overview.machines, {})).toMatchObject([{ state: 'planned', downReason: null }]);

  clock.advance(hour);
  expect(await admin.call(machines.get, machine)).toMatchObject({ downReason: 'Service' });
  clock.advance(3 * hour);
  await admin.call(downtimes.add, { machineId, startAt: at(-30), endAt: at(-28), reason: 'Entered late' });
  expect(await statuses()).toEqual(['over', 'over', 'over']);
  expect(await work()).toMatchObject({ current: { id: planId }, workingHours: 168 });
});

test("a workshop can neither see, enter nor end the downtime of another's machine", async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const orgId = await given.org();
  const [ours, theirs] = [await given.machine({ orgId }), await given.machine({ orgId: await given.org() })];
  const permissions = ['list', 'add', 'edit', 'remove'].map((action) => `cutter:downtime:${action}`);
  const foreman = await given.user({ permissions, dataScope: '3', orgId });
  const form = { endAt: productionOf(shop).at(2), reason: 'Coolant' };
  const other = await admin.call(downtimes.add, { ...form, machineId: theirs.id });
  const own = await foreman.call(downtimes.add, { ...form, machineId: ours.id });

  const replies = [
    await foreman.attempt(downtimes.add, { ...form, machineId: theirs.id }),
    await foreman.attempt(downtimes.edit, { ...own, machineId: theirs.id }),
    await foreman.attempt(downtimes.edit, { ...other, machineId: ours.id }),
    await foreman.attempt(endDowntime, other),
    await foreman.attempt(downtimes.remove, { ids: [other.id] }),
  ];
  expect(replies.map(({ error }) => error)).toEqual(Array(5).fill('common.error.outOfScope'));
  expect((await foreman.call(downtimes.list, {})).rows).toEqual([own]);
  await foreman.call(downtimes.remove, { ids: [own.id] });
  expect((await admin.call(downtimes.list, {})).rows).toEqual([other]);
});
