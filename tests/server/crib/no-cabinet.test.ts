import { expect, test } from 'vitest';
import { hour } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { counter } from '@shared/crib/counter';
import { counts } from '@shared/crib/counts';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { scrap } from '@shared/crib/scrap';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { hasCabinets } from '@shared/stock/lookups';
import { pileOf } from '@shared/stock/piles';
import { stockCheck } from '@shared/stock/stock-check';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { startShop } from '../../support/shop';

/** One storeroom with ten tools at 12.50, and an operator. */
async function startShelves(productFields = {}) {
  const shop = await startShop();
  const { admin, given } = shop;
  const [product, storeroom] = [await given.product(productFields), await given.storeroom()];
  const [productId, storeroomId] = [product.id, storeroom.id];
  await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: 10 }] });
  const worker = await given.user({ role: 'operator' });
  const ledger = async () => (await admin.call(movements.list, { pageSize: 100 })).rows;
  return {
    ...shop,
    product,
    productId,
    storeroom,
    storeroomId,
    worker,
    ledger,
    issue: (quantity: number, more = {}) =>
      admin.call(tools.issue, { storeroomId, productId, quantity, userId: worker.id, ...more }),
    back: (reason, more = {}, by = admin) =>
      by.call(tools.return, { productId, quantity: 1, userId: worker.id, reason, ...more }),
    shelf: async () =>
      (await admin.call(stores.list, {})).rows.map((row) => `${row.condition} ${row.quantity} ${row.value}`).sort(),
    charged: async () => (await ledger()).reduce((total, { charge }) => total + charge, 0),
    expectClean: async () => expect((await admin.call(stockCheck, {})).differences).toEqual([]),
  };
}

test('a return goes over the counter, and whoever may audit settles it in the same step', async () => {
  const shop = await startShelves();
  const { admin, worker, productId, storeroom, back } = shop;
  const attendant = await shop.given.user({ role: 'attendant' });
  const audited = async (reason) => (await back(reason, { audit: true }, attendant)).tools[0].status;
  expect(await worker.call(hasCabinets, {})).toBe(false);
  const checks = (await admin.call(months.checklist, { month: '2026-03' })).map(({ check }) => check);
  expect(checks).toEqual(['counts', 'shortages', 'surpluses', 'losses', 'returns', 'output', 'stockCheck']);
  await shop.issue(6);

  expect(await back('scrap', {}, worker)).toMatchObject({ place: storeroom.name, tools: [{ status: 'unconfirmed' }] });
  const asking = { productId, quantity: 1, reason: 'wrongTake', audit: true } as const;
  expect(await worker.attempt(tools.return, asking)).toMatchObject({ code: 403 });
  expect(await audited('wrongTake')).toBe('unused');
  expect(await audited('changeLine')).toBe('unused');
  expect(await audited('grinding')).toBe('grinding');
  expect(await audited('scrap')).toBe('scrap');

  expect(await shop.shelf()).toEqual(['new 5 62.5', 'used 1 0']);
  expect(await shop.charged()).toBe(62.5);
  expect((await admin.call(approvals.list, { open: true })).rows).toMatchObject([{ reason: 'scrap', quantity: 1 }]);
  expect((await admin.call(scrap.list, {})).rows).toMatchObject([{ actorName: attendant.userName }]);
  expect((await admin.call(regrinding.list, {})).rows).toMatchObject([{ stage: 'waiting', quantity: 1 }]);

  // Without the right to put back, the auditor only audits.
  const permissions = ['cutter:tool:return', 'cutter:tool:onBehalf', 'cutter:approval:audit'];
  await back('wrongTake', { audit: true }, await shop.given.user({ permissions }));
  expect((await admin.call(returns.list, {})).rows).toMatchObject([{ nextStep: 'putBack' }]);
  await shop.expectClean();
});

test('voiding a return undoes the audit and the putting back that came with it, or nothing', async () => {
  const shop = await startShelves({ auditExempt: true });
  const { admin, worker } = shop;
  const lastReturn = async () => ({ id: (await shop.ledger()).find((row) => row.action === 'return').id, note: 'No' });
  await shop.issue(10);
  await shop.back('wrongTake', { quantity: 2, audit: true });
  expect(await shop.charged()).toBe(100);

  await admin.call(movements.void, await lastReturn());
  expect(await worker.call(tools.mine, {})).toMatchObject([{ quantity: 10 }]);
  expect([await shop.shelf(), await shop.charged()]).toEqual([[], 125]);

  await shop.back('changeLine', { audit: true });
  await shop.issue(1);
  const before = await shop.ledger();
  expect((await admin.attempt(movements.void, await lastReturn())).error).toBe('movement.error.notLatest');
  expect(await shop.ledger()).toEqual(before);
  await shop.expectClean();
});

test('a paper slip for a wrong take explains the surplus that a count found on the shelf', async () => {
  const shop = await startShelves();
  const { admin, clock, storeroomId } = shop;
  await shop.issue(2);
  clock.advance(2 * hour);
  const { id } = await admin.call(counts.start, { storeroomId });
  await admin.call(counts.enter, { id: (await admin.call(counts.sheet, { id }))[0].id, counted: 9 });
  await admin.call(counts.submit, { id });
  const keys = (await admin.call(approvals.list, { open: true })).rows.map(({ key }) => key);
  await admin.call(approvals.approve, { keys });

  await shop.back('wrongTake', { audit: true, occurredAt: '2026-03-10 11:00:00' });

  expect([await shop.shelf(), await shop.charged()]).toEqual([['new 9 112.5'], 12.5]);
  await shop.expectClean();
});

test('an administrator decides their own entries only while nobody else could', async () => {
  const shop = await startShelves();
  const { admin, given, productId } = shop;
  const own = async (by = admin) => (await shop.back('scrap', { userId: by.id, audit: true }, by)).tools[0].status;
  const mayAudit = async () => (await admin.call(counter.held, { userId: admin.id })).mayAudit;
  await shop.issue(3, { userId: admin.id });
  await given.user({ role: 'supervisor', enabled: 0 });
  expect([await mayAudit(), await own()]).toEqual([true, 'scrap']);

  const attendant = await given.user({ role: 'attendant' });
  await shop.issue(1, { userId: attendant.id });
  expect([await mayAudit(), await own(), await own(attendant)]).toEqual([false, 'unconfirmed', 'unconfirmed']);

  // An attendant audits, but approves no loss.
  const held = { productId, status: 'inUse', place: 'person', placeId: admin.id, quantity: 1 } as const;
  await admin.call(losses.declare, { ...held, note: 'Dropped' });
  const { rows } = await admin.call(approvals.list, { open: true, personId: admin.id });
  const [loss, mine] = ['loss', 'return'].map((kind) => rows.find((row) => row.kind === kind));
  expect([loss.own, mine.own]).toEqual([false, true]);
  expect((await admin.attempt(approvals.pass, { keys: [mine.key] })).error).toBe('approval.error.own');
  await admin.call(approvals.approve, { keys: [loss.key] });
});

test('a tool goes back to its storeroom, else to the nearest, and one from a slot to a return slot', async () => {
  const shop = await startShelves();
  const { admin, given, productId, storeroom } = shop;
  const [milling, turning] = [await given.org(), await given.org()];
  const [far, near] = [await given.storeroom({ orgId: turning }), await given.storeroom({ orgId: milling })];
  const miller = await given.user({ role: 'operator', orgId: milling });
  const placeOf = async (more = {}, by = admin) => (await shop.back('scrap', { userId: miller.id, ...more }, by)).place;

  await admin.call(stores.opening, { status: 'inUse', holderId: miller.id, lines: [{ productId, quantity: 1 }] });
  expect(await placeOf({}, miller)).toBe(near.name);

  const { slotId, productId: inSlot, cabinet, returnSlots } = await given.stockedSlot();
  await shop.issue(3, { userId: miller.id });
  await miller.call(tools.take, { slotId, quantity: 2 });
  expect(await placeOf({}, miller)).toBe(storeroom.name);
  expect(await placeOf({ storeroomId: far.id })).toBe(far.name);
  // The auditor has it in hand, and minds only their own workshop's storeroom.
  const permissions = ['cutter:tool:return', 'cutter:tool:onBehalf', 'cutter:approval:audit'];
  expect(await placeOf({ audit: true }, await given.user({ permissions, dataScope: '3', orgId: milling }))).toBe(
    near.name,
  );

  const fromSlot = { productId: inSlot, userId: miller.id, audit: true };
  const both = { ...fromSlot, quantity: 1, reason: 'scrap', slotId: returnSlots[0].id, overCounter: true } as const;
  expect((await admin.attempt(tools.return, both)).fields).toHaveProperty('slotId');
  expect(await shop.back('wrongTake', fromSlot)).toMatchObject({
    place: `${cabinet.name} R-A1`,
    tools: [{ status: 'unconfirmed' }],
  });
  expect(await shop.back('wrongTake', { ...fromSlot, overCounter: true })).toMatchObject({
    place: near.name,
    tools: [{ status: 'unused' }],
  });
  await shop.expectClean();
});

test('with no slot, tools are parked in the storeroom, and a reground one is issued from its shelf', async () => {
  const shop = await startShelves();
  const { admin, worker, productId, storeroom, storeroomId } = shop;
  const scan = (by) => by.call(counter.scan, { text: shop.product.materialCode, mode: 'take', userId: worker.id });
  await shop.issue(10);

  expect((await worker.call(tools.park, { productId, quantity: 2, storage: 'personal' })).place).toBe(storeroom.name);
  expect((await admin.call(storage.list, {})).rows).toMatchObject([{ placeName: storeroom.name, quantity: 2 }]);
  expect(await shop.shelf()).toEqual([]);
  await worker.call(tools.takeAgain, pileOf((await scan(worker)).piles[0]));

  await shop.back('grinding', { audit: true });
  const blunt = async () => (await admin.call(regrinding.list, {})).rows.map((row) => pileOf(row));
  await admin.call(regrinding.sendOut, { piles: await blunt(), grinder: 'Sharp' });
  await admin.call(regrinding.receiveBack, { piles: await blunt(), storeroomId, cost: 3, size: 'D9.8' });
  expect((await scan(admin)).piles).toMatchObject([{ condition: 'reground', quantity: 1 }]);
  await shop.issue(1);
  expect([await blunt(), await shop.charged()]).toEqual([[], 128]);
  await shop.expectClean();
});

test('people take from a storeroom themselves only if it is self-service, and serves their organization', async () => {
  const shop = await startShelves();
  const { admin, worker, given, productId, storeroomId } = shop;
  const scan = { text: shop.product.materialCode, mode: 'take' } as const;
  const take = { storeroomId, productId, quantity: 1 };
  const edit = async (changes) =>
    admin.call(storerooms.edit, { ...(await admin.call(storerooms.get, { id: storeroomId })), ...changes });
  expect((await worker.attempt(counter.scan, scan)).error).toBe('counter.error.askAttendant');
  expect(await worker.attempt(tools.issue, take)).toMatchObject({ code: 403 });

  const none = { ...scan, text: (await given.product()).materialCode };
  expect((await worker.attempt(counter.scan, none)).error).toBe('counter.error.noneToTake');

  await edit({ selfService: true });
  await edit({ selfService: undefined, note: 'A program that knows no such field' });
  expect((await worker.call(counter.scan, scan)).piles).toMatchObject([{ quantity: 10 }]);
  await worker.call(tools.issue, take);
  expect(await worker.attempt(tools.issue, { ...take, userId: admin.id })).toMatchObject({ code: 403 });

  await edit({ orgId: await given.org() });
  expect(await worker.attempt(tools.issue, take)).toMatchObject({ code: 403 });
});
