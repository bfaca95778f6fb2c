import { expect, test } from 'vitest';
import { cabinets } from '@shared/stock/cabinets';
import { loading } from '@shared/stock/loading';
import { products } from '@shared/catalogue/products';
import { slots } from '@shared/stock/slots';
import { startShop } from '../../support/shop';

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

test('an expansion bank keeps its slots when it is renamed, and goes only once they are empty', async () => {
  const { admin, given } = await startShop();
  const banks = [
    { name: 'Left', x: 2, y: 1 },
    { name: 'Right', x: 1, y: 1 },
  ];
  const { takeSlots, ...cabinet } = await given.cabinet({ takeX: 1, takeY: 1, banks });
  const [left, right] = cabinet.banks;
  const save = (wanted) => admin.attempt(cabinets.edit, { ...cabinet, version: null, banks: wanted });
  const positions = async () => (await admin.call(slots.list, {})).rows.map(({ position }) => position);
  const slotId = takeSlots[3].id;
  await admin.call(slots.bind, { slotIds: [slotId], productId: (await given.product()).id, maxQty: 5, threshold: 1 });
  await admin.call(loading.load, { slotId, quantity: 2 });

  expect(cabinet).toMatchObject({ bankCount: 2, bankNames: 'Left; Right', takeSlotCount: 4 });
  expect(await save([left, { name: 'Other', x: 1, y: 1 }])).toMatchObject({
    error: 'slot.error.notEmpty',
    data: { slots: [{ id: slotId, position: '2-A1', onHand: 2, enabled: true }] },
  });
  expect(await save([left, { ...right, name: 'Left' }])).toMatchObject({ fields: { banks: expect.any(String) } });
  expect(await save(undefined)).toMatchObject({ data: { bankNames: 'Left; Right' } });
  expect(await positions()).toEqual(['A1', '1-A1', '1-A2', '2-A1']);

  expect(await save([{ ...right, name: 'Far', y: 2 }])).toMatchObject({ data: { bankNames: 'Far' } });
  expect(await positions()).toEqual(['A1', '2-A1', '2-B1']);
  expect((await admin.call(slots.list, {})).rows[1]).toMatchObject({ id: slotId, onHand: 2 });
});

test('a refusal to rebind lists every slot that is in the way, and binds none', async () => {
  const { admin, given } = await startShop();
  const { productId, takeSlots, cabinet } = await given.stockedSlot({ onHand: 5 });
  const slotIds = takeSlots.map(({ id }) => id);
  await admin.call(slots.bind, { slotIds, productId, maxQty: 9, threshold: 1 });
  await admin.call(loading.load, { slotId: slotIds[2], quantity: 3 });

  const reply = await admin.attempt(slots.bind, { slotIds, purpose: 'holding', maxQty: 9, threshold: 0 });

  expect(reply.msg).toBe(`Unload ${cabinet.name} A1, B1 first. Tools inside: 8. Tools awaited: 0.`);
  expect(reply.data).toMatchObject({ slots: [{ position: 'A1' }, { position: 'B1' }] });
  expect((await admin.call(slots.list, { productId })).total).toBe(4);
});

test('a main cabinet or a product that was disabled stays where it is chosen, and cannot be chosen anew', async () => {
  const { admin, given } = await startShop();
  const { cabinet: main, product, takeSlots } = await given.stockedSlot();
  const auxiliary = await given.cabinet({ type: 'auxiliary', mainCabinetId: main.id });
  expect(await admin.call(cabinets.mainOptions, {})).toMatchObject([{ value: main.id }]);
  await admin.call(cabinets.edit, { ...main, enabled: false });
  await admin.call(products.edit, { ...product, enabled: false });
  const bind = ({ id }) => admin.attempt(slots.bind, { slotIds: [id], productId: product.id, maxQty: 9, threshold: 0 });

  expect(await admin.attempt(cabinets.edit, { ...auxiliary, name: 'Renamed' })).toMatchObject({ code: 200 });
  expect(await bind(takeSlots[0])).toMatchObject({ code: 200 });
  expect(await bind(takeSlots[1])).toMatchObject({ error: 'common.error.choiceDisabled' });
  await expect(given.cabinet({ type: 'auxiliary', mainCabinetId: main.id })).rejects.toMatchObject({
    error: 'common.error.choiceDisabled',
  });
});
