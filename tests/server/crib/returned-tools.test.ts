import { expect, test } from 'vitest';
import { returns } from '@shared/crib/returns';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { startReturnsShop } from '../../support/returns';
import { readSheet } from '../../support/sheets';

test('each returned tool shows its next step, and once collected only what awaits putting back stays listed', async () => {
  const { admin, cameBack, returned, returnSlot, cabinet, storeroom, storeroomId, worker } = await startReturnsShop();
  await cameBack('scrap', 2);
  await cameBack('grinding', 1);
  await cameBack('changeLine', 1);
  await cameBack('wrongTake', 1);
  await cameBack('scrap', 1, { audited: false });

  expect(await returned({ cabinetId: cabinet.id })).toMatchObject([
    { status: 'scrap', quantity: 2, nextStep: 'collect', placeName: `${cabinet.name} R-A1`, holderId: worker.id },
    { status: 'grinding', nextStep: 'regrind' },
    { status: 'changeLine', nextStep: 'putBack' },
    { status: 'takenIncorrectly', nextStep: 'putBack' },
    { status: 'unconfirmed', nextStep: 'audit' },
  ]);
  expect(readSheet(await admin.download(returns.export, { nextStep: 'collect' })).rows).toMatchObject([
    { Quantity: 2, 'Next step': 'Collect' },
  ]);

  const { tools: collected } = await admin.call(returns.emptySlots, { cabinetId: cabinet.id, storeroomId });
  expect(collected.map(({ status }) => status).join()).toBe(
    'scrap,scrap,grinding,changeLine,takenIncorrectly,unconfirmed',
  );
  expect(await returnSlot()).toMatchObject({ held: 0 });
  expect(await returned()).toMatchObject([
    { status: 'changeLine', placeName: storeroom.name },
    { status: 'takenIncorrectly', placeName: storeroom.name },
  ]);
});

test('emptying a slot leaves what is frozen, and says why when there is nothing to take', async () => {
  const { admin, db, cameBack, returned, returnedPiles, returnSlots, slotId, storeroomId } = await startReturnsShop();
  const slotIds = [returnSlots[0].id];
  const empty = (ids = slotIds) => admin.attempt(returns.emptySlots, { slotIds: ids, storeroomId });
  expect(await empty()).toMatchObject({ error: 'returns.error.nothingToCollect' });
  expect(await empty([slotId])).toMatchObject({ error: 'returns.error.notReturnSlot' });

  const [frozen] = await cameBack('changeLine', 3);
  await db.updateTable('tool').set({ frozen: 1 }).where('code', '=', frozen).execute();
  await admin.call(slots.changeStatus, { slotIds, enabled: false });
  expect((await empty()).data).toMatchObject({ left: 1, tools: { length: 2 } });
  expect(await empty()).toMatchObject({ error: 'returns.error.allClaimed' });
  expect(await returned({ nextStep: 'wait' })).toMatchObject([{ quantity: 1, place: 'slot' }]);

  const piles = await returnedPiles({ nextStep: 'putBack' });
  expect(await admin.attempt(returns.collect, { piles, storeroomId })).toMatchObject({
    error: 'returns.error.notInReturnSlot',
  });
});

test('a changeover goes back used and free of charge, a wrong take at its cost', async () => {
  const { admin, cameBack, returnedPiles, slotId, read, latest, toolsNamed } = await startReturnsShop({ onHand: 2 });
  const codes = [...(await cameBack('changeLine', 1)), ...(await cameBack('wrongTake', 1))];

  await admin.call(returns.putBack, { piles: await returnedPiles(), slotId });

  expect(await read()).toMatchObject({ onHand: 2 });
  expect(await toolsNamed(codes)).toMatchObject([
    { status: 'unused', condition: 'used', cost: 0, holderId: null },
    { status: 'unused', condition: 'new', cost: 1250, holderId: null },
  ]);
  await admin.call(tools.take, { slotId, quantity: 1, condition: 'used' });
  expect(await latest()).toMatchObject({ charge: 0 });
  await admin.call(tools.take, { slotId, quantity: 1 });
  expect(await latest()).toMatchObject({ charge: 1250 });
});

test("putting back offers the product's slots with room, and refuses a full slot, another product's, and scrap", async () => {
  const shop = await startReturnsShop({ onHand: 4, binding: { maxQty: 4 } });
  const { admin, given, cameBack, returned, returnedPiles, slotId, productId, takeSlots, state } = shop;
  const [, small, forOrders, closed] = takeSlots.map(({ id }) => id);
  await admin.call(slots.bind, { slotIds: [small, closed], productId, maxQty: 1, threshold: 0 });
  await admin.call(slots.bind, { slotIds: [forOrders], purpose: 'newTool', maxQty: 9, threshold: 0 });
  await admin.call(slots.changeStatus, { slotIds: [closed], enabled: false });
  await cameBack('wrongTake', 2);
  await cameBack('scrap', 1);
  const other = await given.stockedSlot();

  expect(await admin.call(returns.suitableSlots, { toolId: (await returned())[0].id })).toMatchObject([
    { id: slotId, room: 3, bound: true },
    { id: small, room: 1, bound: true },
    { id: forOrders, room: 9, bound: false },
  ]);
  const before = await state();
  const piles = await returnedPiles({ status: 'takenIncorrectly' });
  const refusal = async (input) => (await admin.attempt(returns.putBack, { piles, ...input })).error;
  expect(await refusal({ slotId: small })).toBe('slot.error.noRoom');
  expect(await refusal({ slotId: closed })).toBe('slot.error.disabled');
  expect(await refusal({ slotId: other.slotId })).toBe('slot.error.unsuitable');
  expect(await refusal({ slotId, piles: await returnedPiles() })).toBe('tool.error.wrongStatus');
  expect(await state()).toEqual(before);
});

test('two people who put back, or collect, the same tools at once book it once', async () => {
  const { admin, cameBack, returnedPiles, slotId, read, cabinet, storeroomId } = await startReturnsShop();
  const twice = async (route, input) =>
    (await Promise.all([admin.attempt(route, input), admin.attempt(route, input)])).map(({ code }) => code);

  await cameBack('wrongTake', 2);
  expect(new Set(await twice(returns.putBack, { piles: await returnedPiles(), slotId }))).toEqual(new Set([200, 400]));
  expect(await read()).toMatchObject({ onHand: 10 });
  await cameBack('scrap', 2);
  expect(new Set(await twice(returns.emptySlots, { cabinetId: cabinet.id, storeroomId }))).toEqual(new Set([200, 400]));
});

test("another workshop's attendant neither sees nor moves these returns", async () => {
  const { given, cameBack, returnedPiles, returnSlots, cabinet, state } = await startReturnsShop();
  await cameBack('changeLine', 1);
  const orgId = await given.org();
  const permissions = ['cutter:returns:list', 'cutter:returns:collect', 'cutter:returns:putBack'];
  const outsider = await given.user({ orgId, dataScope: '3', permissions });
  const { id: storeroomId } = await given.storeroom({ orgId });
  const [piles, before] = [await returnedPiles(), await state()];

  expect((await outsider.call(returns.list, {})).rows).toEqual([]);
  const refusal = async (route, input) => (await outsider.attempt(route, { storeroomId, ...input })).error;
  expect(await refusal(returns.collect, { piles })).toBe('tool.error.pileTooSmall');
  expect(await refusal(returns.putBack, { piles })).toBe('tool.error.pileTooSmall');
  expect(await refusal(returns.emptySlots, { slotIds: [returnSlots[0].id] })).toBe('common.error.outOfScope');
  expect(await refusal(returns.emptySlots, { cabinetId: cabinet.id })).toBe('returns.error.noReturnSlots');
  expect(await state()).toEqual(before);
});

test('voiding a collection or a putting back restores place, condition, cost and holder', async () => {
  const { admin, cameBack, returnedPiles, expectVoidable, slotId, cabinet, storeroomId } = await startReturnsShop();
  await cameBack('changeLine', 2);
  await cameBack('wrongTake', 1);
  const piles = await returnedPiles();

  await expectVoidable(() => admin.call(returns.collect, { piles, storeroomId }));
  await expectVoidable(() => admin.call(returns.emptySlots, { cabinetId: cabinet.id, storeroomId }));
  await expectVoidable(() => admin.call(returns.putBack, { piles, slotId }));
  await expectVoidable(() => admin.call(returns.putBack, { piles, storeroomId }));
});
