import { expect, test } from 'vitest';
import { movements } from '@shared/crib/movements';
import { pileOf } from '@shared/stock/piles';
import { slots } from '@shared/stock/slots';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { lotActions } from '@shared/production/lot-actions';
import { reporting } from '@shared/production/reporting';
import { trace } from '@shared/tooling/trace';
import { day, hour } from '@shared/core/time';
import { gone } from '@server/stock/ledger/position';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

/** A time of the first day. The clock starts at 10:00. */
const at = (hours: number) => `2026-03-10 ${hours}:00:00`;

test('a trace names the work that could have fed a lot, and who received it', async () => {
  const shop = await startShop();
  const { admin, given, clock } = shop;
  const make = productionOf(shop);
  const order = await make.planned({ operations: ['Saw', 'Mill'] });
  const [saw, mill] = order.plans.map(({ id }) => id);
  const sawyer = await given.user({ role: 'operator' });
  clock.advance(8 * hour);
  const work = (planId: number, from: number, to: number, good: number, more = {}) =>
    make.report(planId, good, { startAt: at(from), endAt: at(to), ...more });

  await work(saw, 10, 11, 20, { materialBatch: 'Used up by the first lot' });
  const first = await work(mill, 11, 12, 19, { scrap: 1 });
  await work(saw, 12, 13, 30, { materialBatch: 'H2', operatorId: sawyer.id });
  await work(saw, 13, 14, 0, { scrap: 2, materialBatch: 'All scrapped' });
  const typo = await work(saw, 13, 14, 3, { materialBatch: 'Voided' });
  await admin.call(reporting.void, { id: typo.id, reason: 'Typo' });
  await work(saw, 16, 17, 10, { materialBatch: 'Sawn afterwards' });
  const { lotId, lotCode } = await work(mill, 14, 16, 40);
  await work(saw, 14, 15, 30, { materialBatch: 'H3, reported late' });

  await admin.call(lotActions.inspect, { lotId, accepted: 38, rejected: 2, defects: ['burr'] });
  await admin.call(lotActions.stockIn, { lotId, quantity: 38, location: 'A-1' });
  const ship = (customer: string, deliveryNote: string, quantity: number) =>
    admin.call(lotActions.ship, { customer, deliveryNote, lines: [{ lotId, quantity }] });
  await ship('Acme', 'DN-1', 10);
  await ship('Bolt', 'DN-10', 5);
  await admin.call(lotActions.voidShipment, { id: (await ship('Nobody', 'DN-2', 1)).ids[0], reason: 'Typo' });

  expect(await admin.call(trace.lot, { lot: lotCode })).toMatchObject({
    lot: { orderCode: order.code, reported: 40, inStock: 23 },
    work: [
      { operation: 'Saw', machineName: 'Machine 1', materialBatch: 'H2', operatorName: sawyer.userName, own: false },
      { operation: 'Saw', materialBatch: 'H3, reported late', operatorName: admin.userName, own: false },
      { operation: 'Mill', machineName: 'Machine 2', good: 40, own: true },
    ],
    inspections: [{ accepted: 38, rejected: 2 }],
    shipments: [
      { customer: 'Acme', deliveryNote: 'DN-1', quantity: 10 },
      { customer: 'Bolt', deliveryNote: 'DN-10', quantity: 5 },
    ],
  });
  expect((await admin.call(trace.lot, { lot: first.lotCode })).work).toMatchObject([{ good: 20 }, { good: 19 }]);
  expect(await admin.call(trace.delivery, { deliveryNote: 'DN-1' })).toMatchObject([{ lotCode, voided: false }]);
  expect(await admin.call(trace.delivery, { deliveryNote: 'DN-2' })).toMatchObject([{ lotCode, voided: true }]);

  async function find(keyword: string) {
    const { exact, lots, deliveries } = await admin.call(trace.find, { keyword });
    return [exact, ...lots.map((lot) => lot.lotCode), ...deliveries.map(({ deliveryNote }) => deliveryNote)];
  }
  expect(await find(` ${lotCode.toLowerCase()} `)).toEqual([true, lotCode]);
  expect(await find(order.code)).toEqual([true, lotCode, first.lotCode]);
  expect(await find('dn-1')).toEqual([true, 'DN-1']);
  expect(await find('N-1')).toEqual([false, 'DN-10', 'DN-1']);
  expect(await find('%')).toEqual([false]);
});

test('times that do not add up rule no earlier report out', async () => {
  const shop = await startShop();
  const make = productionOf(shop);
  const [saw, mill] = (await make.planned({ operations: ['Saw', 'Mill'] })).plans;
  await make.report(saw.id, 10, { materialBatch: 'H1' });
  const { lotCode } = await make.report(mill.id, 10, { startAt: make.at(-5), endAt: make.at(-4) });

  const { work } = await shop.admin.call(trace.lot, { lot: lotCode });

  expect(work).toMatchObject([{ materialBatch: 'H1' }, { own: true }]);
});

test("a trace lists the tools that were out on a lot's machines while it was made", async () => {
  const shop = await startShop({ at: '2026-02-01T02:00:00Z' });
  const { given, clock } = shop;
  const stock = async (productName: string, product = {}) =>
    given.stockedSlot({ onHand: 10, product: { productName, ...product } });
  const names = ['Blade', 'Back early', 'Parked early', 'Resumed', 'Voided', 'Elsewhere', 'Late', 'Lost', 'Pair'];
  const crib = {};
  for (const name of names) crib[name] = await stock(name, { marked: name === 'Blade' });
  for (const name of ['Insert', 'Long gone']) crib[name] = await stock(name, { kind: 'consumable' });
  const holding = { purpose: 'holding', maxQty: 5, threshold: 0 } as const;
  await shop.admin.call(slots.bind, { ...holding, slotIds: [crib['Blade'].takeSlots[1].id] });
  const [saw, mill] = (await productionOf(shop).planned({ operations: ['Saw', 'Mill'] })).plans;
  const other = await given.machine();
  // With no plan of their own, so that a take has only the machine that it names.
  let setter = await given.user({ role: 'operator' });
  const take = (name: string, { machineId }, quantity = 1, more = {}) =>
    setter.call(tools.take, { slotId: crib[name].slotId, quantity, machineId, ...more });
  const some = (name: string) => ({ productId: crib[name].productId, quantity: 1 });
  const giveBack = (name: string) => setter.call(tools.return, { ...some(name), reason: 'grinding' });
  const park = (name: string) => setter.call(tools.park, { ...some(name), storage: 'personal' });
  const turnTo = (hours: number) => (clock.now = Date.parse(`${at(hours).replace(' ', 'T')}+08:00`));

  const [blade] = crib['Blade'].codes;
  await take('Blade', saw, 1, { codes: [blade] });
  await take('Long gone', mill);
  clock.advance(37 * day);
  const admin = { ...shop.admin, ...(await shop.as(shop.admin.id)) };
  setter = { ...setter, ...(await shop.as(setter.id)) };

  for (const name of ['Back early', 'Parked early', 'Resumed']) await take(name, mill);
  const lost = await take('Lost', mill);
  await take('Pair', mill, 2);
  await take('Insert', mill, 4);
  await take('Elsewhere', { machineId: other.id });
  turnTo(11);
  await park('Resumed');
  turnTo(13);
  await setter.call(tools.takeAgain, pileOf((await admin.call(storage.list, {})).rows[0]));
  await giveBack('Back early');
  await park('Parked early');
  await take('Insert', mill, 3);
  turnTo(15);
  await take('Insert', mill, 2);
  await giveBack('Pair');
  await park('Resumed');
  await given.moved([lost.tools[0].code], { action: 'lose', to: { status: 'lost', ...gone } });
  await take('Voided', mill);
  await admin.call(movements.void, { id: (await admin.call(movements.list, {})).rows[0].id, note: 'Typo' });
  await take('Late', saw);
  turnTo(17);
  await take('Late', mill);
  await take('Insert', mill);

  // Sawn from 12 to 13, milled from 14 to 16.
  await admin.call(reporting.report, { planId: saw.id, good: 10, startAt: at(12), endAt: at(13) });
  const { lotCode } = await admin.call(reporting.report, { planId: mill.id, good: 10, startAt: at(14), endAt: at(16) });
  const out = (await admin.call(trace.lot, { lot: lotCode })).tools;

  expect(
    out.map((row) => [row.machineName, row.productName, row.quantity, row.takenAt, row.until, row.ending]),
  ).toEqual([
    ['Machine 1', 'Blade', 1, '2026-02-01 10:00:00', null, 'out'],
    ['Machine 2', 'Lost', 1, at(10), at(15), 'lost'],
    ['Machine 2', 'Pair', 1, at(10), null, 'out'],
    ['Machine 2', 'Pair', 1, at(10), at(15), 'returned'],
    ['Machine 2', 'Resumed', 1, at(13), at(15), 'parked'],
    ['Machine 2', 'Insert', 3, at(13), null, 'consumed'],
    ['Machine 2', 'Insert', 2, at(15), null, 'consumed'],
  ]);
  expect(out.slice(0, 2)).toMatchObject([{ codes: [blade], holderName: setter.userName }, { codes: [] }]);
});
