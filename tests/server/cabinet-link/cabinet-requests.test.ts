import { expect, test } from 'vitest';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { badges } from '@shared/system/badges';
import { signInLog } from '@shared/system/logs';
import { session } from '@shared/system/session';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';

test('a cabinet identifies people, and is told whether they may take', async () => {
  const { admin, given, device, slot, operator } = await startLinkedShop();
  await device.report({ type: 'take', slot: slot.slotId, quantity: 2, person: operator.id });
  const { code } = await operator.call(session.personalCode, {});
  const mayTake = (person, quantity: number) =>
    device.ask({ type: 'authorizeTake', person: person.id, slot: slot.slotId, quantity });

  expect(await device.ask({ type: 'identify', scan: 'B-100' })).toMatchObject({
    person: { id: operator.id, may: ['take', 'takeAgain', 'return', 'park'] },
    holds: [{ product: slot.productId, quantity: 2 }],
  });
  for (const id of ['a', 'a'])
    expect(await device.ask({ id, type: 'identify', scan: code })).toMatchObject({ ok: true });
  expect(await device.ask({ type: 'identify', scan: code })).toMatchObject({
    ok: false,
    error: 'counter.error.codeInvalid',
  });
  expect(await device.ask({ type: 'identify', scan: 'B-101' })).toMatchObject({ error: 'device.error.unknownBadge' });

  expect(await mayTake(operator, 3)).toMatchObject({ ok: true });
  expect(await mayTake(operator, 4)).toMatchObject({ ok: false, error: 'tool.error.insufficientStock' });
  expect(await mayTake(operator, 6)).toMatchObject({ error: 'tool.error.aboveLimit' });
  expect(await mayTake(await given.user({ role: 'planner' }), 1)).toMatchObject({ error: 'common.error.forbidden' });
  expect((await device.ask({ type: 'stock' })).slots[0]).toMatchObject({ slot: slot.slotId, onHand: 3, room: 17 });
  expect((await ledgerOf(admin)).length).toBe(2);
  expect(device.heard.open).toEqual([]);
});

test('work orders are started by their QR code, carried out and finished at the cabinet', async () => {
  const { admin, device, slot, operator, kept, linkedCabinet } = await startLinkedShop();
  const [person, heading] = [operator.id, { name: 'Order', receiverId: operator.id }];
  async function scanned({ id }, at = device) {
    const { status, qrCode } = await admin.call(cabinetOrders.get, { id });
    if (status === 'pending') await operator.call(orderSteps.accept, { id });
    return at.ask({ type: 'startOrder', person, scan: qrCode });
  }
  const finish = async ({ id }) => (await device.ask({ type: 'finishOrder', person, order: id })).order.status;

  const [fill] = (await admin.call(newOrders.replenish, { ...heading, lines: [{ slotId: slot.slotId, quantity: 4 }] }))
    .orders;
  expect(await scanned(fill, (await linkedCabinet()).device)).toMatchObject({
    error: 'cabinetEvent.error.otherCabinet',
  });
  expect((await admin.call(cabinetOrders.get, { id: fill.id })).status).toBe('received');
  expect((await scanned(fill)).order).toMatchObject({
    status: 'underway',
    lines: [{ slot: slot.slotId, quantity: 4 }],
  });
  await device.report({ type: 'load', slot: slot.slotId, quantity: 4, person, order: fill.id });
  expect(await finish(fill)).toBe('finished');

  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, person });
  const change = await admin.call(newOrders.replace, { ...heading, newSlotId: slot.slotId });
  const [{ oldSlot }] = (await scanned(change)).order.lines;
  await device.report({ type: 'take', slot: slot.slotId, quantity: 2, person, order: change.id });
  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, person, order: change.id });
  await device.report({ type: 'return', slot: oldSlot, quantity: 1, person, order: change.id });
  expect(await finish(change)).toBe('finished');

  const door = slot.takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [door], purpose: 'handover', maxQty: 5, threshold: 0 });
  const lines = [{ productId: slot.productId, quantity: 1 }];
  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, person: admin.id });
  const handOver = await admin.call(newOrders.handOver, { ...heading, holderId: admin.id, slotId: door, lines });
  await scanned(handOver);
  await device.report({ type: 'park', slot: door, quantity: 1, person: admin.id, order: handOver.id });
  await device.report({ type: 'take', slot: door, quantity: 1, person, order: handOver.id });
  expect(await finish(handOver)).toBe('finished');

  expect(await kept()).toMatchObject([{ cause: expect.stringContaining('moves 1 at') }]);
  expect((await operator.call(tools.mine, {}))[0].quantity).toBe(2);
  expect(device.heard.open).toEqual([]);
});

test('unknown badges at a cabinet are logged and slowed there, while printed badges go on working', async () => {
  const { admin, clock, device, slot, operator, linkedCabinet } = await startLinkedShop();
  const [{ code }] = (await admin.call(badges.issue, { userIds: [operator.id], replace: true })).people;
  async function scan(text: string, at = device) {
    const reply = await at.ask({ type: 'identify', scan: text });
    return reply.error ?? reply.person.id;
  }

  for (let guess = 0; guess < 10; guess += 1) expect(await scan(`B-20${guess}`)).toBe('device.error.unknownBadge');
  expect([await scan('B-100'), await scan(code)]).toEqual(['device.error.paused', operator.id]);
  expect(await scan('B-100', (await linkedCabinet()).device)).toBe(operator.id);
  const { rows } = await admin.call(signInLog.list, { pageSize: 100 });
  expect(rows.filter(({ userName }) => userName === slot.cabinet.name)).toHaveLength(11);
  expect(JSON.stringify(rows)).not.toContain('B-20');

  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, badge: 'B-100' });
  expect((await ledgerOf(admin)).at(-1).holderName).toBe(operator.userName);
  clock.advance(5 * 60_000);
  expect(await scan('B-100')).toBe(operator.id);
});
