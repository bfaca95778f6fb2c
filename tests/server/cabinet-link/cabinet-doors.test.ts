import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { cabinetEvents, discrepancies } from '@shared/cabinet-link/cabinet-events';
import { cabinetLink } from '@shared/cabinet-link/link';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';

test("a take in the console opens the door, and the cabinet's report of it is not booked again", async () => {
  const { admin, device, slot, operator, kept } = await startLinkedShop();
  async function takeInConsole() {
    await operator.call(tools.take, { slotId: slot.slotId, quantity: 2 });
    return device.next('open');
  }
  const confirm = ({ opening }, quantity: number) =>
    device.report({ type: 'take', slot: slot.slotId, opening, quantity });

  const first = await takeInConsole();
  expect(first).toMatchObject({ slot: slot.slotId, change: -2, report: 'take', person: { id: operator.id } });
  await confirm(first, 2);
  expect(await slot.read()).toMatchObject({ onHand: 3 });
  expect((await admin.call(cabinetEvents.list, {})).rows).toMatchObject([{ status: 'confirmed' }]);

  await confirm(await takeInConsole(), 1);
  const [differing] = await kept();
  expect(differing.cause).toContain('change of -2');
  await admin.call(movements.void, { id: (await ledgerOf(admin)).at(-1).id, note: 'Only one was taken' });
  await admin.call(discrepancies.book, { id: differing.id });
  expect(await slot.read()).toMatchObject({ onHand: 2 });

  await confirm(first, 2);
  expect((await kept())[0].cause).toContain('already been reported');
  expect(device.heard.open).toEqual([]);
});

test('a load or a return that differs from its booking is booked from where that was, once it is voided', async () => {
  const { admin, given, device, slot, operator, kept } = await startLinkedShop();
  const storeroom = await given.storeroom();
  await given.received(storeroom.id, slot.productId, 5);
  await device.report({ type: 'take', slot: slot.slotId, quantity: 3, person: operator.id });
  async function reportOneFewer() {
    const { opening, report: type, change, slot: door } = await device.next('open');
    await device.report({ type, slot: door, opening, quantity: change - 1 });
    await admin.call(movements.void, { id: (await ledgerOf(admin)).at(-1).id, note: 'One fewer' });
    await admin.call(discrepancies.book, { id: (await kept())[0].id });
    return (await ledgerOf(admin)).at(-1);
  }

  await admin.call(loading.load, { slotId: slot.slotId, quantity: 5, storeroomId: storeroom.id });
  expect(await reportOneFewer()).toMatchObject({ action: 'load', quantity: 4, fromName: storeroom.name });
  await operator.call(tools.return, { productId: slot.productId, quantity: 3, reason: 'grinding' });
  expect(await reportOneFewer()).toMatchObject({
    action: 'return',
    quantity: 2,
    reason: 'grinding',
    holderId: operator.id,
  });
});

test('a door that is opened without a booking books what the cabinet reports, and a paper slip opens none', async () => {
  const { admin, clock, device, slot, operator, given } = await startLinkedShop();
  clock.advance(2000);
  await admin.call(tools.take, {
    slotId: slot.slotId,
    quantity: 1,
    userId: operator.id,
    occurredAt: '2026-03-10 10:00:01',
  });
  await admin.call(cabinetLink.openSlot, { id: slot.slotId });

  const { opening, ...open } = await device.next('open');
  expect(open).toMatchObject({ change: 0, report: null });
  await device.report({ type: 'take', slot: slot.slotId, opening, quantity: 2 });

  expect((await ledgerOf(admin)).at(-1)).toMatchObject({ action: 'take', quantity: 2, holderId: admin.id });
  const unlinked = await given.stockedSlot();
  expect(await admin.attempt(cabinetLink.openSlot, { id: unlinked.slotId })).toMatchObject({
    error: 'link.error.offline',
  });
});
