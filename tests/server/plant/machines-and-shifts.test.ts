import { expect, test } from 'vitest';
import { machines, machineOptions } from '@shared/plant/machines';
import { shifts } from '@shared/plant/shifts';
import { withPerson } from '@server/stock/ledger/position';
import { startShop } from '../../support/shop';

test('a machine that the ledger names is disabled, not erased, and is then no longer offered', async () => {
  const { admin, given, companyId: orgId } = await startShop();
  const used = await admin.call(machines.add, { code: 'M1', name: '立式加工中心', orgId });
  const spare = await admin.call(machines.add, { code: 'M2', name: 'Lathe', orgId });
  const { codes } = await given.stockedSlot({ onHand: 1 });
  await given.moved(codes, { action: 'take', to: { status: 'inUse', ...withPerson(admin.id) }, machineId: used.id });

  expect(await admin.attempt(machines.add, { code: 'M1', name: 'Twin', orgId })).toMatchObject({
    fields: { code: expect.stringContaining('Machine number “M1”') },
  });
  expect(await admin.call(machineOptions, { keyword: 'lsjg' })).toMatchObject([{ value: used.id }]);
  expect(await admin.attempt(machines.remove, { ids: [used.id] })).toMatchObject({ error: 'common.error.hasHistory' });
  await admin.call(machines.edit, { ...used, enabled: false });
  await admin.call(machines.remove, { ids: [spare.id] });

  expect(await admin.call(machineOptions, {})).toEqual([]);
  expect((await admin.call(machines.list, {})).rows).toMatchObject([{ code: 'M1', enabled: false }]);
});

test("a workshop's machines can be neither seen, changed nor added to from another workshop", async () => {
  const { given } = await startShop();
  const [ours, theirs] = [await given.org(), await given.org()];
  const permissions = ['list', 'add', 'edit', 'remove'].map((action) => `cutter:machine:${action}`);
  const foreman = await given.user({ permissions, dataScope: '3', orgId: ours });
  const own = await foreman.call(machines.add, { code: 'M1', name: 'Ours', orgId: ours });
  const { id, code, name } = await given.machine({ orgId: theirs, code: 'M2' });

  const replies = [
    await foreman.attempt(machines.add, { code: 'M3', name: 'New', orgId: theirs }),
    await foreman.attempt(machines.edit, { ...own, orgId: theirs }),
    await foreman.attempt(machines.edit, { id, code, name, orgId: ours }),
    await foreman.attempt(machines.remove, { ids: [id] }),
  ];

  expect(replies.map(({ error }) => error)).toEqual(Array(4).fill('common.error.outOfScope'));
  expect((await foreman.call(machines.list, {})).rows).toMatchObject([{ name: 'Ours' }]);
});

test('shifts may cross midnight and meet, but no two enabled ones overlap', async () => {
  const { admin } = await startShop();
  const add = (startTime, endTime, more = {}) =>
    admin.attempt(shifts.add, { name: `${startTime} ${endTime}`, startTime, endTime, ...more });
  const night = await admin.call(shifts.add, { name: 'Night', startTime: '20:00', endTime: '07:30' });
  expect(night).toMatchObject({ hours: 11.5, overnight: true });

  for (const times of ['07:00 09:00', '19:00 20:15', '00:00 01:00', '19:00 08:00', '00:00 24:00'])
    expect((await add(...(times.split(' ') as [string, string]))).msg, times).toContain('“Night” (20:00 to 07:30)');
  expect(await add('09:00', '09:00')).toMatchObject({ fields: { endTime: expect.stringContaining('same') } });
  expect(await add('24:00', '01:00')).toMatchObject({ fields: { startTime: expect.stringContaining('00:00') } });
  expect(await add('07:30', '20:00')).toMatchObject({ code: 200, data: { hours: 12.5, overnight: false } });

  const summer = (await add('21:00', '06:00', { enabled: false })).data;
  expect(await admin.attempt(shifts.edit, { ...summer, enabled: true })).toMatchObject({
    error: 'shift.error.overlap',
  });
  await admin.call(shifts.edit, { ...night, startTime: '22:00' });
  await admin.call(shifts.remove, { ids: [night.id] });
  expect(await admin.attempt(shifts.edit, { ...summer, enabled: true })).toMatchObject({ code: 200 });
});

test('of overlapping shifts that are saved at once, one is kept', async () => {
  const { admin } = await startShop();

  const replies = await Promise.all(
    [1, 2, 3, 4, 5].map((hour) =>
      admin.attempt(shifts.add, { name: `${hour}`, startTime: `0${hour}:00`, endTime: '12:00' }),
    ),
  );

  expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
});
