import { expect, test } from 'vitest';
import { cabinets } from '@shared/crib/cabinets';
import { slots } from '@shared/crib/slots';
import { startShop } from '../support/shop';

test('saving a cabinet creates its take and return slots', async () => {
  const shop = await startShop();

  const cabinet = await shop.given.cabinet({ takeX: 3, takeY: 2, returnX: 2, returnY: 1, returnCapacity: 9 });

  expect(cabinet.takeSlots.map(({ position }) => position)).toEqual(['A1', 'A2', 'A3', 'B1', 'B2', 'B3']);
  expect(cabinet.returnSlots).toMatchObject([{ position: 'R-A1', maxQty: 9 }, { position: 'R-A2' }]);
  expect((await shop.admin.call(cabinets.list, {})).rows).toMatchObject([
    { id: cabinet.id, serialNumber: cabinet.serialNumber, online: false },
  ]);
});

test('a cabinet shrinks only by empty slots, and they come back unbound', async () => {
  const shop = await startShop();
  const { cabinet, productId, takeSlots } = await shop.given.stockedSlot();
  const resize = (size) => shop.admin.attempt(cabinets.edit, { ...cabinet, version: undefined, ...size });
  await shop.admin.call(slots.bind, { slotIds: [takeSlots[3].id], productId, maxQty: 5, threshold: 1 });

  expect(await resize({ takeCapacity: 19 })).toMatchObject({ error: 'cabinet.error.capacityTooSmall' });
  expect(await resize({ takeY: 1 })).toMatchObject({ code: 200 });
  expect((await shop.admin.call(slots.list, {})).total).toBe(2);
  await resize({ takeY: 2 });
  expect((await shop.admin.call(slots.list, {})).rows.map((slot) => slot.productId)).toEqual([
    productId,
    null,
    null,
    null,
  ]);

  await shop.db.updateTable('slot').set({ maxQty: 5, planned: 1 }).where('id', '=', takeSlots[3].id).execute();
  expect(await resize({ takeX: 1 })).toMatchObject({
    error: 'slot.error.notEmpty',
    msg: expect.stringContaining('B2'),
  });
});

test('a slot that holds tools keeps its product and its cabinet', async () => {
  const shop = await startShop();
  const { slotId, productId, cabinet, returnSlots } = await shop.given.stockedSlot({ onHand: 5 });
  const bind = (changes) =>
    shop.admin.attempt(slots.bind, { slotIds: [slotId], productId, maxQty: 20, threshold: 2, ...changes });

  expect(await bind({ productId: (await shop.given.product()).id })).toMatchObject({ error: 'slot.error.notEmpty' });
  expect(await bind({ maxQty: 4 })).toMatchObject({ error: 'slot.error.belowContents' });
  expect(await bind({ maxQty: 51 })).toMatchObject({ error: 'slot.error.aboveCapacity' });
  expect(await bind({ threshold: 21 })).toMatchObject({
    fields: { threshold: 'The threshold cannot exceed the maximum' },
  });
  expect(await bind({ slotIds: [returnSlots[0].id] })).toMatchObject({ error: 'slot.error.notATakeSlot' });
  expect(await bind({ versions: [0] })).toMatchObject({ error: 'common.error.stale' });
  expect(await shop.admin.attempt(cabinets.remove, { ids: [cabinet.id] })).toMatchObject({
    error: 'slot.error.notEmpty',
  });
  expect(await bind({ maxQty: 5 })).toMatchObject({ code: 200 });
});

test('an auxiliary cabinet names a main one, and shares its online state', async () => {
  const shop = await startShop();
  const main = await shop.given.cabinet();
  await expect(shop.given.cabinet({ type: 'auxiliary' })).rejects.toMatchObject({
    fields: { mainCabinetId: 'Main cabinet cannot be empty' },
  });
  const auxiliary = await shop.given.cabinet({ type: 'auxiliary', mainCabinetId: main.id });
  await shop.db.updateTable('cabinet').set({ online: 1 }).where('id', '=', main.id).execute();

  expect((await shop.admin.call(cabinets.get, { id: auxiliary.id })).online).toBe(true);
  await expect(shop.given.cabinet({ type: 'auxiliary', mainCabinetId: auxiliary.id })).rejects.toMatchObject({
    error: 'cabinet.error.notMain',
  });
  expect(await shop.admin.attempt(cabinets.remove, { ids: [main.id] })).toMatchObject({
    error: 'cabinet.error.hasAuxiliaries',
  });
  await shop.admin.call(cabinets.remove, { ids: [auxiliary.id] });
  expect(await shop.admin.attempt(cabinets.get, { id: auxiliary.id })).toMatchObject({ code: 404 });
});

test("a binding and a simultaneous cut in the cabinet's capacity never both succeed", async () => {
  const shop = await startShop();
  const { id: productId } = await shop.given.product();
  for (let round = 0; round < 15; round += 1) {
    const cabinet = await shop.given.cabinet();

    const replies = await Promise.all([
      shop.admin.attempt(cabinets.edit, { ...cabinet, takeCapacity: 10 }),
      shop.admin.attempt(slots.bind, { slotIds: [cabinet.takeSlots[0].id], productId, maxQty: 40, threshold: 1 }),
    ]);

    expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
  }
});

test('a cabinet with bound slots does not change between public and personal', async () => {
  const shop = await startShop();
  const { cabinet } = await shop.given.stockedSlot();

  expect(await shop.admin.attempt(cabinets.edit, { ...cabinet, usage: 'personal' })).toMatchObject({
    error: 'cabinet.error.usageWhileBound',
  });
});
