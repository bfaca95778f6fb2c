import { expect, test } from 'vitest';
import { lotActions } from '@shared/production/lot-actions';
import { lotExports, lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { reminderTotals } from '@shared/production/reminders';
import { reporting } from '@shared/production/reporting';
import { trace } from '@shared/tooling/trace';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function startLotShop() {
  const shop = await startShop();
  const everything = () =>
    Promise.all(
      (['lot', 'lotBooking', 'productionOrder', 'productionEvent'] as const).map((table) =>
        shop.db.selectFrom(table).selectAll().orderBy('id').execute(),
      ),
    );
  /** The reply to a call that must leave everything as it was. */
  async function refused(route, input, client = shop.admin) {
    const before = await everything();
    const reply = await client.attempt(route, input);
    expect(await everything()).toEqual(before);
    return reply;
  }
  const rowsOf = async (list, filters = {}) => (await shop.admin.call(list, filters)).rows;
  return { ...shop, make: productionOf(shop), refused, rowsOf };
}

const shipment = (...lines) => ({ customer: 'Acme', deliveryNote: 'DN-1', lines });

test('failed pieces do not hold up the good ones, and stock-in offers what is accepted and not yet stocked', async () => {
  const { admin, given, make, rowsOf } = await startLotShop();
  const [inspector, keeper] = [await given.user({ role: 'inspector' }), await given.user({ role: 'storekeeper' })];
  const { id: lotId, code } = await make.lot({ reported: 60 });
  async function queues() {
    const [toInspect, toStockIn] = [await inspector.call(lots.toInspect), await keeper.call(lots.toStockIn)];
    expect((await inspector.call(reminderTotals)).dzjQty).toBe(toInspect.total);
    expect((await keeper.call(reminderTotals)).drkQty).toBe(toStockIn.total);
    return {
      toInspect: toInspect.rows.map(({ awaiting }) => awaiting),
      inRework: (await rowsOf(lots.inRework)).map(({ rework }) => rework),
      toStockIn: toStockIn.rows.map(({ toStock }) => toStock),
    };
  }
  expect(await queues()).toEqual({ toInspect: [60], inRework: [], toStockIn: [] });

  await inspector.call(lotActions.inspect, { lotId, accepted: 50, rework: 7, rejected: 3, defects: ['burr', 'size'] });
  expect(await queues()).toEqual({ toInspect: [], inRework: [7], toStockIn: [50] });
  const [{ defects }] = await rowsOf(lots.inRework);
  expect(defects).toMatch(/^Burr.*; \w/);
  expect(await rowsOf(lots.inspections)).toMatchObject([{ quantity: 60, defects, actorName: inspector.userName }]);

  await keeper.call(lotActions.stockIn, { lotId, quantity: 20, location: 'B-2' });
  await inspector.call(lotActions.reworked, { lotId, quantity: 5 });
  expect(await queues()).toEqual({ toInspect: [5], inRework: [2], toStockIn: [30] });

  await inspector.call(lotActions.inspect, { lotId, accepted: 5 });
  for (const quantity of [30, 5]) await keeper.call(lotActions.stockIn, { lotId, quantity, location: 'A-1' });
  expect(await queues()).toEqual({ toInspect: [], inRework: [2], toStockIn: [] });
  expect(await rowsOf(lots.goods, { locations: 'b-2' })).toMatchObject([{ inStock: 55, locations: 'A-1, B-2' }]);
  expect(await rowsOf(lots.inspections, { kind: 'reworked' })).toMatchObject([{ quantity: 5 }]);

  const { rows } = readSheet(await admin.download(lotExports.inspections));
  expect(rows.at(-1)).toMatchObject({ Lot: code, Accepted: 50, Rework: 7, Scrap: 3, Defects: defects });
});

test('more than there is cannot be inspected, reworked, stocked or shipped, and the refusal says how many there are', async () => {
  const { make, refused } = await startLotShop();
  const { id: lotId, code } = await make.lot({ reported: 10, accepted: 6, stocked: 2 });
  const said = async (route, input) => (await refused(route, { lotId, ...input })).msg;

  expect(await said(lotActions.inspect, { accepted: 3, rework: 1, rejected: 1, defects: ['burr'] })).toBe(
    `Only 4 of lot ${code} await inspection, not 5.`,
  );
  expect(await said(lotActions.reworked, { quantity: 1 })).toBe(`Only 0 of lot ${code} are in rework, not 1.`);
  expect(await said(lotActions.stockIn, { quantity: 5, location: 'A-1' })).toBe(
    `Only 4 of lot ${code} are accepted and not yet stocked, not 5.`,
  );
  expect(await said(lotActions.ship, shipment({ lotId, quantity: 3 }))).toBe(
    `Only 2 of lot ${code} are in stock, not 3.`,
  );

  const line = { lotId, quantity: 1 };
  for (const [route, input, field] of [
    [lotActions.inspect, { accepted: 0 }, 'accepted'],
    [lotActions.inspect, { accepted: 1.5 }, 'accepted'],
    [lotActions.inspect, { accepted: 2, rejected: -1 }, 'rejected'],
    [lotActions.inspect, { accepted: 0, rejected: 1 }, 'defects'],
    [lotActions.inspect, { accepted: 0, rework: 1, defects: ['no such reason'] }, 'defects'],
    [lotActions.stockIn, { quantity: 1, location: ' ' }, 'location'],
    [lotActions.ship, shipment(line, line), 'lines'],
  ] as const)
    expect(Object.keys((await refused(route, { lotId, ...input })).fields)).toEqual([field]);
});

test('a delivery note is booked whole or not at all, and a held lot stays until it is released', async () => {
  const { admin, make, refused, rowsOf } = await startLotShop();
  const inStock = { reported: 10, accepted: 10, stocked: 10 };
  const [first, second, fresh] = [await make.lot(inStock), await make.lot(inStock), await make.lot()];
  const both = (quantity: number) => shipment({ lotId: first.id, quantity: 10 }, { lotId: second.id, quantity });

  expect((await refused(lotActions.ship, both(11))).error).toBe('production.error.tooMany.ship');
  for (const { id } of [second, fresh]) await admin.call(lotActions.hold, { lotId: id, reason: 'Cracks' });
  expect((await refused(lotActions.ship, both(4))).msg).toBe(`Lot ${second.code} is on hold: Cracks`);
  expect(await rowsOf(lots.goods, { held: true })).toMatchObject([{ id: second.id }, { id: fresh.id, inStock: 0 }]);

  for (const { id } of [second, fresh]) await admin.call(lotActions.release, { lotId: id });
  expect((await refused(lotActions.release, { lotId: second.id })).error).toBe('production.error.notHeld');
  await admin.call(orderActions.finish, { id: first.order.id, reason: 'Enough' });
  await admin.call(lotActions.ship, both(4));

  expect(await rowsOf(lots.goods)).toMatchObject([{ id: second.id, inStock: 6, shipped: 4, holdReason: '' }]);
  expect(await rowsOf(lots.shipments, { deliveryNote: 'DN-1' })).toMatchObject([{ quantity: 4 }, { quantity: 10 }]);
  expect(await rowsOf(lots.shipments, { orderId: first.order.id })).toMatchObject([{ lotCode: first.code }]);
});

test('of several people who act on one lot at once, one wins and nothing is half booked', async () => {
  const { admin, given, make, rowsOf, db } = await startLotShop();
  const people = [admin, await given.user({ role: 'admin' }), await given.user({ role: 'admin' })];
  const race = async (route, inputOf) =>
    (await Promise.all(people.map((one, index) => one.attempt(route, inputOf(index)))))
      .map(({ error }) => error?.replace('production.error.', '') ?? 'won')
      .sort((a, b) => a.localeCompare(b));
  const { id: lotId, order } = await make.lot({ reported: 30 });
  const other = await make.lot({ reported: 5, accepted: 5, stocked: 5 });

  // There are pieces enough for all three, but they are all looking at the same ten.
  const [{ version }] = await rowsOf(lots.toInspect);
  expect(await race(lotActions.inspect, () => ({ lotId, version, accepted: 10 }))).toEqual([
    'lotChanged',
    'lotChanged',
    'won',
  ]);
  const [current] = await admin.call(lots.current, { ids: [lotId] });
  await admin.call(lotActions.inspect, { lotId, version: current.version, accepted: 2 });

  expect(await race(lotActions.stockIn, () => ({ lotId, quantity: 12, location: 'A-1' }))).toEqual([
    'tooMany.stockIn',
    'tooMany.stockIn',
    'won',
  ]);
  const lines = [
    { lotId: other.id, quantity: 1 },
    { lotId, quantity: 12 },
  ];
  expect(await race(lotActions.ship, (index) => shipment(...(index % 2 ? lines.toReversed() : lines)))).toEqual([
    'tooMany.ship',
    'tooMany.ship',
    'won',
  ]);
  const [{ id }, ...more] = await rowsOf(lots.shipments, { lotId });
  expect(await race(lotActions.voidShipment, () => ({ id, reason: 'Typo' }))).toEqual([
    'alreadyVoided',
    'alreadyVoided',
    'won',
  ]);

  const figures = { reported: 30, awaiting: 18, accepted: 12, stocked: 12, shipped: 0 };
  expect(more).toEqual([]);
  expect(await make.row('lot', lotId)).toMatchObject(figures);
  expect(await make.row('productionOrder', order.id)).toMatchObject(figures);
  expect(await make.row('lot', other.id)).toMatchObject({ shipped: 1 });
  await expect(db.updateTable('lot').set({ shipped: 13 }).where('id', '=', lotId).execute()).rejects.toThrow(/check/i);
});

test('a resent form books once', async () => {
  const { admin, make, rowsOf } = await startLotShop();
  const { id: lotId } = await make.lot({ accepted: 10 });
  const send = () =>
    admin.call(lotActions.stockIn, { lotId, quantity: 4, location: 'A-1' }, { 'idempotency-key': 'once' });

  expect(await send()).toEqual(await send());
  expect(await rowsOf(lots.stockIns)).toMatchObject([{ quantity: 4 }]);
});

test('a booking can be voided only while nothing later rests on it, and stays in the history', async () => {
  const { admin, make, refused, rowsOf } = await startLotShop();
  const { id: lotId, reportId, code } = await make.lot({ reported: 10 });
  const idOf = async (route, input) => (await admin.call(route, { lotId, ...input })).id;
  const chain = [
    [reporting.void, reportId],
    [lotActions.voidQuality, await idOf(lotActions.inspect, { accepted: 6, rework: 4, defects: ['burr'] })],
    [lotActions.voidQuality, await idOf(lotActions.reworked, { quantity: 4 })],
    [lotActions.voidQuality, await idOf(lotActions.inspect, { accepted: 4 })],
    [lotActions.voidStockIn, await idOf(lotActions.stockIn, { quantity: 10, location: 'A-1' })],
    [lotActions.voidShipment, (await admin.call(lotActions.ship, shipment({ lotId, quantity: 1 }))).ids[0]],
  ] as const;
  const reason = 'Typo';

  // The right to void one kind does not reach another.
  expect((await refused(lotActions.voidQuality, { id: chain[5][1], reason })).code).toBe(404);
  expect((await refused(lotActions.voidShipment, { id: chain[5][1], reason: '' })).fields).toHaveProperty('reason');
  for (const [index, [route, id]] of [...chain.entries()].toReversed()) {
    for (const [earlier, earlierId] of chain.slice(0, index))
      expect((await refused(earlier, { id: earlierId, reason })).error).toBe('production.error.lotMovedOn');
    await admin.call(route, { id, reason });
  }

  for (const list of [lots.toInspect, lots.inRework, lots.toStockIn, lots.goods])
    expect(await rowsOf(list)).toEqual([]);
  expect(await rowsOf(lots.inspections, { voided: true })).toHaveLength(3);
  expect(await rowsOf(lots.stockIns)).toMatchObject([{ voided: true, voidReason: reason }]);
  expect(await admin.call(trace.lot, { lot: code })).toMatchObject({ lot: { reported: 0 }, work: [], shipments: [] });
});

test("stock-in suggests where the lot's part was last put", async () => {
  const { admin, make, rowsOf } = await startLotShop();
  const first = await make.lot({ accepted: 10 });
  const [samePart, otherPart] = [
    await make.lot({ accepted: 10, partId: first.order.partId }),
    await make.lot({ accepted: 10 }),
  ];
  const put = ({ id }, location: string) => admin.call(lotActions.stockIn, { lotId: id, quantity: 1, location });
  expect(await admin.call(lots.locations, { lotId: samePart.id })).toEqual({ last: '', recent: [] });

  await put(first, 'Z-9');
  await put(first, 'B-2');
  await put(otherPart, 'C-3');
  await admin.call(lotActions.voidStockIn, { ...(await put(first, 'Typo')), reason: 'Typo' });

  expect(await admin.call(lots.locations, { lotId: samePart.id })).toEqual({
    last: 'B-2',
    recent: ['C-3', 'B-2', 'Z-9'],
  });
  expect((await rowsOf(lots.toStockIn)).map(({ lastLocation }) => lastLocation)).toEqual(['B-2', 'B-2', 'C-3']);
});

test('a defect reason that was disabled cannot be chosen, and keeps its label in the history', async () => {
  const { admin, db, make, refused, rowsOf } = await startLotShop();
  const form = { lotId: (await make.lot()).id, accepted: 0, rejected: 1, defects: ['burr'] };
  await admin.call(lotActions.inspect, form);
  await db.updateTable('dictEntry').set({ enabled: 0 }).where('value', '=', 'burr').execute();

  expect((await refused(lotActions.inspect, form)).fields).toHaveProperty('defects');
  expect((await rowsOf(lots.inspections))[0].defects).toMatch(/^Burr/);
  expect((await admin.call(lots.inspections, {}, { 'accept-language': 'zh-CN' })).rows[0].defects).toMatch(/毛刺/);
});

test("another organization's lots are neither shown, counted, traced nor booked", async () => {
  const { admin, given, make, refused } = await startLotShop();
  const [orgId, elsewhere] = [await given.org(), await given.org()];
  async function busyLot(where: number) {
    const lot = await make.lot({ reported: 20, orgId: where });
    const lotId = lot.id;
    const inspection = await admin.call(lotActions.inspect, { lotId, accepted: 10, rework: 2, defects: ['burr'] });
    const stockIn = await admin.call(lotActions.stockIn, { lotId, quantity: 5, location: `Rack ${where}` });
    const { ids } = await admin.call(lotActions.ship, {
      ...shipment({ lotId, quantity: 1 }),
      deliveryNote: `N${where}`,
    });
    return { ...lot, inspection, stockIn, shipped: { id: ids[0] } };
  }
  const [own, foreign] = [await busyLot(orgId), await busyLot(elsewhere)];
  const permissions = [...Object.values(lotActions), ...Object.values(lots), trace.lot].flatMap(
    ({ permission }) => permission,
  );
  const user = await given.user({ permissions: [...new Set(permissions)], dataScope: '3', orgId });

  for (const name of Object.keys(lotExports))
    expect(await user.call(lots[name]), name).toMatchObject({ total: 1, rows: [{ lotCode: own.code }] });
  expect(await user.call(reminderTotals)).toMatchObject({ dzjQty: 1, drkQty: 1 });
  expect(await user.call(lots.current, { ids: [own.id, foreign.id] })).toMatchObject([{ id: own.id }]);
  expect((await user.call(lots.locations, { lotId: own.id })).recent).toEqual([`Rack ${orgId}`]);
  expect((await user.attempt(lots.locations, { lotId: foreign.id })).code).toBe(404);
  expect((await user.attempt(trace.lot, { lot: foreign.code })).error).toBe('trace.error.noLot');
  expect((await user.attempt(trace.delivery, { deliveryNote: `N${elsewhere}` })).error).toBe('trace.error.noDelivery');
  expect(await user.call(trace.find, { keyword: foreign.code })).toMatchObject({ lots: [], deliveries: [] });

  const form = { lotId: foreign.id, accepted: 1, quantity: 1, location: 'A-1', reason: 'Why not' };
  for (const [route, input] of [
    [lotActions.inspect],
    [lotActions.reworked],
    [lotActions.stockIn],
    [lotActions.hold],
    [lotActions.release],
    [lotActions.ship, shipment({ lotId: own.id, quantity: 1 }, { lotId: foreign.id, quantity: 1 })],
    [lotActions.voidQuality, foreign.inspection],
    [lotActions.voidStockIn, foreign.stockIn],
    [lotActions.voidShipment, foreign.shipped],
  ] as const)
    expect((await refused(route, { ...form, ...input }, user)).error, route.path).toBe('common.error.outOfScope');
});

test('a delivery note goes to one customer, unless what it carried is voided', async () => {
  const { admin, make, refused } = await startLotShop();
  const lot = await make.lot({ accepted: 100, stocked: 100 });
  const toAcme = shipment({ lotId: lot.id, quantity: 10 });
  const toBolt = { ...toAcme, customer: 'Bolt', deliveryNote: 'dn-1' };
  const booked = [await admin.call(lotActions.ship, toAcme), await admin.call(lotActions.ship, toAcme)];

  expect((await refused(lotActions.ship, toBolt)).fields).toEqual({
    deliveryNote: 'Delivery note dn-1 is already booked to another customer.',
  });

  for (const { ids } of booked) await admin.call(lotActions.voidShipment, { id: ids[0], reason: 'Wrong customer' });
  expect((await admin.attempt(lotActions.ship, toBolt)).code).toBe(200);

  const other = await make.lot({ accepted: 100, stocked: 100 });
  const atOnce = [lot, other].map(({ id: lotId, code: customer }) =>
    admin.attempt(lotActions.ship, { ...shipment({ lotId, quantity: 1 }), customer, deliveryNote: 'DN-2' }),
  );
  expect((await Promise.all(atOnce)).filter(({ code }) => code === 200)).toHaveLength(1);
});
