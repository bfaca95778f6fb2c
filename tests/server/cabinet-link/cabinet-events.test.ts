import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { loading } from '@shared/stock/loading';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { fills } from '@shared/stock/fills';
import { records } from '@shared/crib/records';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { cabinetEvents, discrepancies } from '@shared/cabinet-link/cabinet-events';
import { hour, minute } from '@shared/core/time';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';

test('a cabinet books a load, a take, a parking, a second take and a return, as the counter would', async () => {
  const { admin, given, device, slot, operator, kept } = await startLinkedShop();
  const holding = slot.takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [holding], purpose: 'holding', maxQty: 5, threshold: 0 });
  const [machine, storeroom] = [await given.machine(), await given.storeroom()];
  await given.received(storeroom.id, slot.productId, 4);
  await admin.call(fills.add, { slotIds: [slot.slotId], quantity: 3, storeroomId: storeroom.id });
  const mine = { person: operator.id, product: slot.productId };

  await device.report({ type: 'load', slot: slot.slotId, quantity: 3 });
  await device.report({ type: 'take', slot: slot.slotId, quantity: 2, badge: 'B-100', machine: machine.code });
  await device.report({ type: 'runTime', machine: machine.code, seconds: 1800 });
  await device.report({ type: 'park', slot: holding, quantity: 2, ...mine });
  await device.report({ type: 'take', slot: holding, quantity: 1, person: operator.id });
  await device.report({ type: 'return', slot: slot.returnSlots[0].id, quantity: 1, reason: 'scrap', ...mine });

  expect(await kept()).toEqual([]);
  const byCabinet = (await ledgerOf(admin)).filter(({ actorName }) => actorName === slot.cabinet.name);
  expect(byCabinet).toMatchObject([
    { action: 'load', quantity: 3, fromStatus: 'prefill' },
    { action: 'take', quantity: 2, holderId: operator.id, machineName: machine.name, charge: 25 },
    { action: 'park', quantity: 2 },
    { action: 'takeAgain', quantity: 1 },
    { action: 'return', quantity: 1, reason: 'scrap' },
  ]);
  expect(await slot.read()).toMatchObject({ onHand: 6, planned: 0 });
  const hoursOf = async (code) => (await admin.call(records.get, { code })).runHours;
  expect([await hoursOf(slot.codes[0]), await hoursOf(slot.codes[4])]).toEqual([0.5, 0]);
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});

test('events apply in their own sequence and once, however they arrive', async () => {
  const { admin, device, slot, operator, kept } = await startLinkedShop({ onHand: 0 });
  const here = { slot: slot.slotId, person: operator.id };
  const events = [
    { seq: 1, type: 'load', quantity: 3, ...here },
    { seq: 2, type: 'take', quantity: 3, ...here },
    { seq: 3, type: 'load', quantity: 1, ...here },
  ];

  for (const index of [2, 1, 1]) device.sendEvent(events[index]);
  for (let count = 0; count < 3; count += 1)
    expect(await device.next('stored')).toMatchObject({ stream: 's1', seq: 0 });
  for (const index of [0, 0, 2, 1]) device.sendEvent({ ...events[index], sentAt: index });
  for (let count = 0; count < 4; count += 1) expect(await device.next('stored')).toMatchObject({ seq: 3 });

  expect((await ledgerOf(admin)).map(({ action, quantity }) => `${action} ${quantity}`)).toEqual([
    'load 3',
    'take 3',
    'load 1',
  ]);
  expect(await kept()).toEqual([]);
});

test('a late event is booked at its own time, even by a cabinet whose clock is years wrong', async () => {
  const { admin, clock, device, slot, operator } = await startLinkedShop();
  clock.advance(3 * hour);

  await device.report({
    type: 'take',
    slot: slot.slotId,
    quantity: 1,
    person: operator.id,
    at: 5000,
    sentAt: 5000 + hour,
  });

  expect((await ledgerOf(admin)).at(-1)).toMatchObject({
    occurredAt: '2026-03-10 12:00:00',
    recordedAt: '2026-03-10 13:00:00',
  });
});

test('a late event that waited for its turn is not booked before the one that it follows', async () => {
  const { clock, device, slot, operator, kept } = await startLinkedShop();
  const mine = { person: operator.id, product: slot.productId, quantity: 1 };
  device.sendEvent({ seq: 2, type: 'return', slot: slot.returnSlots[0].id, reason: 'scrap', sentAt: 10_000, ...mine });
  await device.next('stored');
  clock.advance(minute);

  await device.report({ seq: 1, type: 'take', slot: slot.slotId, ...mine });

  expect(await kept()).toEqual([]);
  expect(await device.ask({ type: 'identify', scan: 'B-100' })).toMatchObject({ holds: [] });
});

test('an event that cannot be booked is kept with an alarm, holds nothing up, and can be booked later', async () => {
  const { admin, device, slot, operator, kept } = await startLinkedShop({ onHand: 1 });
  await device.report({ type: 'take', slot: slot.slotId, quantity: 3, person: operator.id });
  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, badge: 'STRANGER' });
  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, person: operator.id });
  const [stranger, tooMany] = await kept();
  const pending = async () => (await admin.call(alarms.list, { kind: 'discrepancy', status: 'pending' })).rows;

  expect(tooMany).toMatchObject({ status: 'open', quantity: 3, userId: operator.id, bookable: true });
  expect(stranger.message).not.toContain('STRANGER');
  expect((await pending()).map(({ content }) => content)).toEqual([
    expect.stringContaining('badge or person'),
    expect.stringContaining(tooMany.cause),
  ]);
  expect(await slot.read()).toMatchObject({ onHand: 0 });
  expect(await admin.attempt(discrepancies.book, { id: tooMany.id })).toMatchObject({
    error: 'tool.error.insufficientStock',
  });

  await admin.call(loading.load, { slotId: slot.slotId, quantity: 5 });
  await admin.call(discrepancies.book, { id: tooMany.id });
  await admin.call(discrepancies.book, { id: stranger.id, userId: operator.id, quantity: 2, note: 'A borrowed badge' });

  expect(await slot.read()).toMatchObject({ onHand: 0 });
  expect(await kept()).toMatchObject([
    { status: 'booked', resolverName: admin.userName, note: `${operator.userName} · × 2 · A borrowed badge` },
    { status: 'booked' },
  ]);
  expect(await pending()).toEqual([]);
  for (const route of [discrepancies.book, discrepancies.close])
    expect(await admin.attempt(route, { id: tooMany.id, note: 'Again' })).toMatchObject({
      error: 'cabinetEvent.error.notOpen',
    });
});

test('only someone whose scope has the slot sees and resolves its discrepancies', async () => {
  const { given, device, slot, kept, companyId } = await startLinkedShop();
  const elsewhere = { type: 'auxiliary', mainCabinetId: slot.cabinet.id, orgId: await given.org() };
  await device.report({ type: 'take', slot: (await given.stockedSlot({ cabinet: elsewhere })).slotId, quantity: 1 });
  const permissions = ['cutter:discrepancy:list', 'cutter:discrepancy:resolve', 'cutter:cabinetEvent:list'];
  const outsider = await given.user({ permissions, dataScope: '3', orgId: companyId });

  for (const list of [discrepancies.list, cabinetEvents.list]) expect((await outsider.call(list, {})).total).toBe(0);
  expect(await outsider.attempt(discrepancies.close, { id: (await kept())[0].id, note: 'x' })).toMatchObject({
    code: 403,
  });
});

test('a take that arrives after its slot was counted is not taken off a second time', async () => {
  const { admin, clock, device, slot, operator, kept } = await startLinkedShop();
  clock.advance(hour);
  const { id } = await admin.call(counts.start, { cabinetId: slot.cabinet.id });
  const [line] = (await admin.call(counts.lines, { countId: id })).rows;
  await admin.call(counts.enter, { id: line.id, counted: 4 });
  clock.advance(minute);

  await device.report({ type: 'take', slot: slot.slotId, quantity: 1, person: operator.id, sentAt: 10 * minute });

  expect(await kept()).toEqual([]);
  expect(await admin.call(counts.submit, { id })).toMatchObject({ status: 'finished', shortage: 0 });
  expect(await slot.read()).toMatchObject({ onHand: 4 });
});

test('a discrepancy that is booked after its slot was counted explains the shortage', async () => {
  const { admin, given, clock, device, slot, operator, kept } = await startLinkedShop();
  await device.report({ type: 'take', slot: slot.slotId, quantity: 5, badge: 'unknown' });
  clock.advance(hour);
  const { id } = await admin.call(counts.start, { cabinetId: slot.cabinet.id });
  await admin.call(counts.enter, { id: (await admin.call(counts.sheet, { id }))[0].id, counted: 0 });
  await admin.call(counts.submit, { id });
  const keys = (await admin.call(approvals.list, {})).rows.map(({ key }) => key);
  await (await given.user({ role: 'supervisor' })).call(approvals.approve, { keys });
  await admin.call(loading.load, { slotId: slot.slotId, quantity: 7 });

  await admin.call(discrepancies.book, { id: (await kept())[0].id, userId: operator.id });
  expect(await slot.read()).toMatchObject({ onHand: 7 });
  expect(await admin.call(counts.get, { id })).toMatchObject({ shortage: 0, postedValue: 0 });
});

test('a return that arrives before its take at another cabinet is booked when the take comes', async () => {
  const { admin, clock, device, slot, operator, kept, linkedCabinet } = await startLinkedShop();
  const other = await linkedCabinet();
  clock.advance(hour);
  const mine = { person: operator.id, product: slot.productId, quantity: 1 };

  await other.device.report({ type: 'return', slot: other.slot.returnSlots[0].id, reason: 'scrap', ...mine });
  const byCode = { slot: other.slot.returnSlots[0].id, quantity: 1, codes: [slot.codes[1]] };
  await other.device.report({ type: 'return', reason: 'scrap', ...byCode });
  expect(await kept()).toMatchObject([{ status: 'open' }, { status: 'open' }]);
  await device.report({ type: 'take', slot: slot.slotId, sentAt: 30 * minute, ...mine, quantity: 2 });

  expect(await kept()).toMatchObject([{ status: 'booked', resolverName: '' }, { status: 'booked' }]);
  expect((await admin.call(tools.holdings, {})).total).toBe(0);
});

test('lost events, a reused number and an unreadable event are each kept, and a new stream starts at 1', async () => {
  const { admin, device, slot, operator, kept } = await startLinkedShop();
  const take = { type: 'take', slot: slot.slotId, quantity: 1, person: operator.id };

  await device.report(take);
  await device.report({ ...take, seq: 5, first: 5 });
  for (let time = 0; time < 2; time += 1) await device.report({ ...take, seq: 1, quantity: 2 });
  await device.report({ seq: 6, type: 'take', slot: 'A1', quantity: 1 });
  await device.report({ ...take, stream: 's2', seq: 1 });

  expect((await kept()).toReversed()).toMatchObject([
    { type: 'gap', bookable: false, cause: expect.stringContaining('Events 2 to 4') },
    { type: 'take', quantity: 2, cause: expect.stringContaining('Number 1 was already used') },
    { type: 'unreadable', bookable: false, cause: expect.stringContaining('slot: ') },
  ]);
  expect(await slot.read()).toMatchObject({ onHand: 2 });
  await admin.call(discrepancies.close, { id: (await kept())[2].id, note: 'Counted' });
  expect((await kept()).map(({ status }) => status)).toEqual(['open', 'open', 'closed']);
});

test("a cabinet reports for its auxiliary cabinets, and not for anyone else's slots", async () => {
  const { given, device, slot, operator, kept } = await startLinkedShop();
  const auxiliary = await given.stockedSlot({ cabinet: { type: 'auxiliary', mainCabinetId: slot.cabinet.id } });
  const foreign = await given.stockedSlot();

  for (const { slotId } of [auxiliary, foreign])
    await device.report({ type: 'take', slot: slotId, quantity: 1, person: operator.id });

  expect([(await auxiliary.read()).onHand, (await foreign.read()).onHand]).toEqual([4, 5]);
  expect(await kept()).toMatchObject([{ slotId: null, cause: expect.stringContaining('has no slot') }]);
  const layout = await device.next('layout', ({ cabinets }) => cabinets[1]?.slots[0].product);
  expect(layout.cabinets.map(({ serial }) => serial)).toEqual([
    slot.cabinet.serialNumber,
    auxiliary.cabinet.serialNumber,
  ]);
});

test("a backlog keeps its times through a work order's step and an unreadable event", async () => {
  const { admin, clock, device, slot, operator } = await startLinkedShop({ product: { kind: 'consumable' } });
  const take = { type: 'take', slot: slot.slotId, quantity: 1, person: operator.id };
  const { id } = await admin.call(newOrders.replace, {
    name: 'Order',
    receiverId: operator.id,
    newSlotId: slot.slotId,
  });
  for (const step of [orderSteps.accept, orderSteps.start]) await operator.call(step, { id });
  clock.advance(3 * hour);

  await device.report({ ...take, order: id, sentAt: 2 * hour + 0.5, first: 0 });
  await device.report({ type: 'nonsense' });
  await device.report({ ...take, sentAt: hour });

  expect((await ledgerOf(admin)).slice(1).map(({ occurredAt }) => occurredAt.slice(11))).toEqual([
    '11:00:00',
    '12:00:00',
  ]);
  expect(await device.ask({ type: 'finishOrder', person: operator.id, order: id })).toMatchObject({ ok: true });
});
