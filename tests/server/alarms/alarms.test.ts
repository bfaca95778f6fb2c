import { expect, test } from 'vitest';
import { alarmKinds, nextAlarmState, type AlarmKind } from '@shared/alarms/alarm-flow';
import { alarms } from '@shared/alarms/alarms';
import { cabinets } from '@shared/stock/cabinets';
import { loading } from '@shared/stock/loading';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { day, hour } from '@shared/core/time';
import { endAlarm, raiseAlarm } from '@server/alarms/episodes';
import { inStoreroom } from '@server/stock/ledger/position';
import { voidMovement } from '@server/crib/ledger';
import { startShop, type Shop } from '../../support/shop';

const listed = async ({ admin }: Shop, kind?: AlarmKind) => (await admin.call(alarms.list, { kind })).rows;
/** Newest first. */
const statuses = async (shop: Shop, kind: AlarmKind) => (await listed(shop, kind)).map(({ status }) => status);

async function voidLast({ db, act }: Shop) {
  const { id } = await db.selectFrom('movement').select('id').orderBy('id', 'desc').executeTakeFirstOrThrow();
  await act((work) => voidMovement(work, { id, note: 'Mistake' }));
}

const take = async ({ admin }: Shop, slotId: number, quantity: number) =>
  (await admin.call(tools.take, { slotId, quantity })).tools.map(({ code }) => code);

test.each([
  ['pending', 'unconfirmed', ['manual unconfirmed', 'automatic unconfirmed', undefined]],
  ['manual', 'unconfirmed', [undefined, 'manual unconfirmed', 'manual confirmed']],
  ['automatic', 'unconfirmed', [undefined, undefined, 'automatic confirmed']],
  ['manual', 'confirmed', [undefined, 'manual confirmed', undefined]],
  ['automatic', 'confirmed', [undefined, 'automatic confirmed', undefined]],
] as const)('an alarm that is %s and %s is handled, ended and confirmed by the table', (status, confirmStatus, row) => {
  const next = (['handle', 'end', 'confirm'] as const).map((act) => nextAlarmState({ status, confirmStatus }, act));
  expect(next.map((state) => state && `${state.status} ${state.confirmStatus}`)).toEqual(row);
});

test('a low slot alarms once, and one handled by hand returns only after the slot has been refilled', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { slotId, cabinet, product } = await shop.given.stockedSlot();
  await take(shop, slotId, 2);
  expect(await listed(shop)).toEqual([]);

  await Promise.all([take(shop, slotId, 1), take(shop, slotId, 1)]);
  const [alarm, ...others] = await listed(shop);
  expect(others).toEqual([]);
  expect(alarm).toMatchObject({ kind: 'lowStock', status: 'pending', slotId, cabinetId: cabinet.id });
  expect(alarm.content).toContain(
    `End mill ${product.specification} (${product.brandName}) is down to 2 (threshold 2)`,
  );
  expect((await admin.call(alarms.get, { id: alarm.id }, { 'accept-language': 'zh-TW' })).content).toContain('剩餘 2');

  await admin.call(alarms.handle, { ids: [alarm.id], result: 'Ordered' });
  await take(shop, slotId, 1);
  expect(await listed(shop)).toMatchObject([{ status: 'manual', result: 'Ordered', endedAt: null }]);

  shop.clock.advance(hour);
  await admin.call(loading.load, { slotId, quantity: 3 });
  await take(shop, slotId, 1);
  expect(await listed(shop)).toMatchObject([
    { status: 'pending' },
    { status: 'manual', handledAt: '2026-03-10 10:00:00', endedAt: '2026-03-10 11:00:00' },
  ]);
  await voidLast(shop);
  expect(await statuses(shop, 'lowStock')).toEqual(['automatic', 'manual']);
});

test('a slot that was never filled is silent, and the alarm follows the threshold and the switches', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { slotId, productId, cabinet } = await shop.given.stockedSlot({ onHand: 0 });
  await admin.call(loading.load, { slotId, quantity: 5 });
  await voidLast(shop);
  expect(await listed(shop)).toEqual([]);

  await admin.call(loading.load, { slotId, quantity: 5 });
  await admin.call(slots.bind, { slotIds: [slotId], productId, maxQty: 20, threshold: 5 });
  await take(shop, slotId, 5);
  expect(await statuses(shop, 'lowStock')).toEqual(['pending']);
  await admin.call(slots.changeStatus, { slotIds: [slotId], enabled: false });
  await admin.call(slots.changeStatus, { slotIds: [slotId], enabled: true });
  expect(await statuses(shop, 'lowStock')).toEqual(['pending', 'automatic']);

  await admin.call(cabinets.edit, { ...(await admin.call(cabinets.get, { id: cabinet.id })), enabled: false });
  expect(await statuses(shop, 'lowStock')).toEqual(['automatic', 'automatic']);
});

test('a cabinet alarms when its last return slot fills, until one has room', async () => {
  const shop = await startShop();
  const { slotId } = await shop.given.stockedSlot({ onHand: 9, cabinet: { returnX: 2, returnCapacity: 1 } });
  const codes = await take(shop, slotId, 2);
  await shop.admin.call(tools.return, { code: codes[0], reason: 'scrap' });
  expect(await listed(shop)).toEqual([]);
  await shop.admin.call(tools.return, { code: codes[1], reason: 'scrap' });
  expect(await listed(shop)).toMatchObject([{ kind: 'returnFull', content: expect.stringContaining('collect: 2') }]);

  const to = { status: 'unconfirmed', ...inStoreroom((await shop.given.storeroom()).id) } as const;
  await shop.given.moved([codes[0]], { action: 'collect', to });
  await voidLast(shop);
  expect(await statuses(shop, 'returnFull')).toEqual(['pending', 'automatic']);
});

test('a wrong fill alarms while its slot is blocked, and names who took from the load', async () => {
  const shop = await startShop();
  const { slotId, codes } = await shop.given.stockedSlot({ onHand: 8 });
  const taken = await take(shop, slotId, 2);
  const wrong = codes.filter((code) => !taken.includes(code));
  await shop.given.moved(wrong, { action: 'reportWrong', to: { status: 'replenishmentMistake' } });

  const [alarm, ...others] = await listed(shop);
  expect(others).toEqual([]);
  expect(await shop.admin.call(alarms.get, { id: alarm.id })).toMatchObject({
    kind: 'wrongFill',
    ownerName: null,
    takers: [{ holderId: shop.admin.id, holderName: shop.admin.userName, quantity: 2 }],
  });

  const to = { status: 'unused', ...inStoreroom((await shop.given.storeroom()).id) } as const;
  await shop.given.moved(wrong.slice(1), { action: 'putBack', to });
  expect(await statuses(shop, 'wrongFill')).toEqual(['pending']);
  await shop.given.moved(wrong.slice(0, 1), { action: 'putBack', to });
  expect(await listed(shop)).toMatchObject([
    { kind: 'lowStock', status: 'pending' },
    { kind: 'wrongFill', status: 'automatic' },
  ]);
});

test('a failed audit alarms once for the return, until every piece is decided', async () => {
  const shop = await startShop();
  const { slotId, productId } = await shop.given.stockedSlot({ onHand: 9 });
  const codes = await take(shop, slotId, 2);
  await shop.admin.call(tools.return, { productId, quantity: 2, reason: 'scrap' });
  const audit = (chosen: string[], auditPassed: number) =>
    shop.given.moved(chosen, {
      action: auditPassed ? 'auditPass' : 'auditFail',
      to: { status: auditPassed ? 'scrap' : 'unconfirmed' },
      note: 'Not ours',
      changes: () => ({ auditPassed }),
    });

  await audit(codes, 0);
  await voidLast(shop);
  await audit(codes, 0);
  await audit([codes[0]], 1);
  expect(await listed(shop)).toMatchObject([
    { status: 'pending', ownerId: shop.admin.id, content: expect.stringMatching(/× 2 failed.*Not ours/) },
    { status: 'automatic' },
  ]);
  await audit([codes[1]], 1);
  await voidLast(shop);
  expect(await statuses(shop, 'auditFailed')).toEqual(['pending', 'automatic', 'automatic']);
});

test('the hourly task finds overdue tools, and returning the last of them ends the alarm', async () => {
  const shop = await startShop();
  await shop.db.deleteFrom('job').where('task', '!=', 'checkAlarms').execute();
  const { slotId } = await shop.given.stockedSlot({ onHand: 9, product: { loanDays: 2 } });
  const codes = await take(shop, slotId, 2);
  async function after(time: number) {
    shop.clock.advance(time);
    await shop.scheduler.tick();
    await shop.scheduler.idle();
    return { ...shop, admin: { ...shop.admin, ...(await shop.as(shop.admin.id)) } };
  }

  expect(await statuses(await after(day), 'toolOverdue')).toEqual([]);
  await after(2 * day);
  const later = await after(day);
  await later.admin.call(tools.return, { code: codes[0], reason: 'scrap' });
  expect((await later.admin.call(alarms.list, { kind: 'toolOverdue' })).rows).toMatchObject([
    { kind: 'toolOverdue', status: 'pending', content: expect.stringContaining('× 2 was due back on 2026-03-12') },
  ]);
  await later.admin.call(tools.return, { code: codes[1], reason: 'scrap' });
  expect(await statuses(later, 'toolOverdue')).toEqual(['automatic']);
});

test('alarms are handled once and confirmed once, all or none, and only within scope', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const [mine, theirs] = [await given.org(), await given.org()];
  for (const orgId of [mine, theirs]) await given.stockedSlot({ onHand: 1, cabinet: { orgId } });
  const [far, near] = (await listed(shop)).map(({ id }) => id);
  const permissions = ['list', 'handle', 'confirm'].map((action) => `cutter:alarm:${action}`);
  const user = await given.user({ permissions, dataScope: '3', orgId: mine });

  expect((await user.call(alarms.list, {})).rows).toMatchObject([{ id: near }]);
  expect(await user.attempt(alarms.get, { id: far })).toMatchObject({ code: 404 });
  expect(await user.attempt(alarms.handle, { ids: [near, far], result: 'Done' })).toMatchObject({ code: 403 });
  expect((await user.attempt(alarms.handle, { ids: [near], result: ' ' })).fields).toHaveProperty('result');
  expect(await user.attempt(alarms.confirm, { ids: [near] })).toMatchObject({ error: 'alarm.error.stillPending' });

  const both = await Promise.all([user, admin].map((one) => one.attempt(alarms.handle, { ids: [near], result: 'Ok' })));
  expect(new Set(both.map(({ error }) => error))).toEqual(new Set([undefined, 'alarm.error.handled']));
  await user.call(alarms.confirm, { ids: [near] });
  expect(await admin.attempt(alarms.confirm, { ids: [near] })).toMatchObject({ error: 'alarm.error.confirmed' });
  expect((await admin.call(alarms.list, { confirmStatus: 'confirmed' })).rows).toMatchObject([
    { id: near, confirmerName: user.userName },
  ]);
  expect((await admin.call(alarms.list, { status: 'pending', endTime: '2026-03-10' })).total).toBe(1);
});

test('cabinets and backups raise alarms of their own, and a deleted cabinet ends its alarms', async () => {
  const shop = await startShop();
  const { id, name } = await shop.given.cabinet();
  const about = { subject: id, cabinetId: id, objectName: name };
  await shop.act(async (work) => {
    await raiseAlarm(work, { ...about, kind: 'cabinetOffline', facts: { since: work.now } });
    await raiseAlarm(work, { ...about, kind: 'cabinetOffline', facts: { since: 0 } });
    await raiseAlarm(work, { ...about, kind: 'cabinetFault', facts: { cause: 'E12' } });
    await raiseAlarm(work, { kind: 'backupFailed', facts: { cause: { key: alarmKinds.label('lowStock') } } });
  });
  await shop.admin.call(cabinets.remove, { ids: [id] });

  const rows = await listed(shop);
  expect(rows).toMatchObject([
    { status: 'pending', content: 'The backup failed: Low stock' },
    { status: 'automatic', content: `${name} reports a fault: E12` },
    { status: 'automatic', content: `${name} has not been heard from since 2026-03-10 10:00.` },
  ]);
  await shop.act((work) => endAlarm(work, 'backupFailed'));
  const late = await shop.admin.attempt(alarms.handle, { ids: [rows[0].id], result: 'Done' });
  expect(late).toMatchObject({ error: 'alarm.error.ended' });
});
