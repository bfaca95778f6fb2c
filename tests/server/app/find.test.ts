import { expect, test } from 'vitest';
import { barcodes } from '@shared/catalogue/barcodes';
import { day, minute } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { machines } from '@shared/plant/machines';
import { lotActions } from '@shared/production/lot-actions';
import { productionOrders } from '@shared/production/orders';
import { bins } from '@shared/stock/bins';
import { stores } from '@shared/stock/stores';
import { badges } from '@shared/system/badges';
import { find } from '@shared/system/find';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { startOrderShop } from '../../support/cabinet-orders';
import type { Client } from '../../support/client';
import { productionOf } from '../../support/production';

/** One record of each kind, all of them the company's. */
async function startFullShop() {
  const product = { productName: '立铣刀', specification: 'Φ10×30', materialCode: 'EM-10' };
  const shop = await startOrderShop({ product, cabinet: { serialNumber: 'K1' } });
  const { admin, given, companyId, productId, storeroom, worker } = shop;
  const production = productionOf(shop);
  const person = { userId: worker.id, userName: 'w-041', nickName: '黄志明', deptId: companyId, badge: '00774411' };
  await admin.call(users.edit, person);
  await admin.call(barcodes.attach, { productId, code: '2000000000015', quantity: 1 });
  const machine = await admin.call(machines.add, { code: 'VMC-7', name: '立式加工中心', orgId: companyId });
  const partId = (await production.part(['Turn'], { name: '法兰盘', drawingNumber: 'FL-200' })).id;
  const lot = await production.lot({
    partId,
    customer: 'Northwind',
    customerReference: 'PO-88',
    accepted: 100,
    stocked: 100,
  });
  const lines = [{ lotId: lot.id, quantity: 40 }];
  await admin.call(lotActions.ship, { customer: 'Harbour Pumps', deliveryNote: 'DN-5', lines });
  const receive = (note: string, quantity = 3) =>
    admin.call(stores.receive, {
      storeroomId: storeroom.id,
      supplierName: 'Dealer',
      note,
      lines: [{ productId, quantity, price: 10 }],
    });
  await receive('SUP-1');
  const bin = await admin.call(bins.add, { storeroomId: storeroom.id, name: 'A-1' });
  const cabinetOrder = await shop.read((await shop.replenish(1)).id);
  await shop.take(worker, 2);
  const elsewhere = await given.org('Elsewhere');
  return { ...shop, production, machine, lot, partId, receive, bin, cabinetOrder, elsewhere };
}

const titles = async (client: Client, text: string) =>
  (await client.call(find.search, { text })).flatMap(({ kind, hits }) => hits.map(({ title }) => `${kind}: ${title}`));

const kinds = async (client: Client, text: string) =>
  (await client.call(find.search, { text })).map(({ kind }) => kind);

const first = async (client: Client, text: string) => (await client.call(find.search, { text }))[0]?.hits[0];

test('the search finds each kind of record as people type it, with a second line that helps', async () => {
  const shop = await startFullShop();
  const { admin, given, lot, production, productId, worker, machine } = shop;
  const { order } = lot;
  await given.product({ productName: '立铣刀', specification: 'Φ100' });

  for (const text of ['Φ10', 'd10 lxd', 'Ø１０铣', 'em-10', '2000000000015', shop.product.brandName])
    expect.soft(await first(admin, text), text).toMatchObject({ id: productId, detail: 'EM-10 · 7 in stock' });
  expect((await first(admin, 'D100')).detail).toContain('None in stock');
  for (const text of ['志明', 'hzm', 'W-041', '00774411'])
    expect.soft(await first(admin, text), text).toMatchObject({ id: worker.id, title: '黄志明', code: '' });
  expect((await first(admin, 'hzm')).detail).toMatch(/^.+ · Tools in hand: 2$/);
  for (const text of ['vmc-7', 'lsjg', '加工'])
    expect.soft(await first(admin, text), text).toMatchObject({ id: machine.id, title: '立式加工中心' });

  const request = await production.row('productionWorkOrder', order.workOrderId);
  for (const text of [order.code, request.code, '法兰', 'flp', 'FL-200', 'northwind 法兰', 'po-88']) {
    expect.soft(await titles(admin, text), text).toEqual([`order: ${order.code} · 法兰盘 × 100`]);
    expect.soft((await admin.call(productionOrders.list, { keyword: text })).total, text).toBe(1);
  }
  const waiting = await production.partRequest({ customer: 'Southgate' });
  expect(await first(admin, 'southg')).toMatchObject({ id: waiting.id, code: waiting.code });

  expect(await first(admin, lot.code.toLowerCase())).toMatchObject({
    code: lot.code,
    detail: '法兰盘 × 100 · Shipped to Harbour Pumps',
  });
  expect(await first(admin, 'dn-5')).toMatchObject({ code: 'DN-5', detail: 'Harbour Pumps · 2026-03-10 · Pieces: 40' });
  expect(await first(admin, 'sup-')).toMatchObject({ code: 'SUP-1', detail: '2026-03-10 · Pieces: 3 · Dealer' });

  // A whole number comes before the kinds that only contain it.
  await given.product({ productName: 'Holder DN-50' });
  expect(await kinds(admin, 'DN-5')).toEqual(['shipment', 'product']);

  for (let count = 0; count < 6; count += 1) await given.machine({ name: `Lathe ${count}` });
  expect(await admin.call(find.search, { text: 'lathe' })).toMatchObject([{ hits: { length: 5 }, more: true }]);
  expect((await admin.call(machines.list, { keyword: 'lathe' })).total).toBe(6);

  await shop.receive('100%_sure');
  for (const text of ['%', '_', '%_', '0%'])
    expect.soft(await titles(admin, text), text).toEqual(['receipt: 100%_sure']);
  for (const text of ['\\', "' or 1=1 --", '%%', '\uffff']) expect.soft(await titles(admin, text), text).toEqual([]);
  for (const text of ['', ' ', 'a\0', 'x'.repeat(101)])
    expect.soft(await admin.attempt(find.search, { text })).toMatchObject({ error: 'common.error.invalidInput' });

  // The ledger shows what was on a supplier's note, however long ago, and not what was on a longer number.
  await shop.receive('SUP-10', 5);
  shop.clock.advance(30 * day);
  const later = await shop.as(admin.id);
  const onNote = async (deliveryNote: string) =>
    (await later.call(movements.list, { deliveryNote })).rows.map(({ quantity }) => quantity);
  expect([await onNote('sup-1'), await onNote('SUP')]).toEqual([[3], [5, 3]]);
  shop.clock.advance(300 * day);
  expect((await (await shop.as(admin.id)).call(movements.list, { deliveryNote: 'SUP-1' })).total).toBe(1);
  expect((await first(await shop.as(admin.id), order.code)).detail).toMatch(
    /^Northwind · .* · Late, was due 2026-03-17$/,
  );
});

test('a scan opens what its code belongs to, and neither it nor a search goes beyond rights and data scope', async () => {
  const shop = await startFullShop();
  const { admin, given, lot, worker, productId, cabinetOrder, elsewhere, db } = shop;
  const [{ code: printed }] = (await admin.call(badges.issue, { userIds: [worker.id] })).people;
  const personal = (await worker.call(session.personalCode, {})).code;
  const [tool] = await db.selectFrom('tool').select(['id', 'code']).orderBy('id').execute();
  const codes = [
    ['00774411', 'person', worker.id, 'system:user:list'],
    [printed, 'person', worker.id, 'system:user:list'],
    [personal, 'person', worker.id, 'system:user:list'],
    ['EM-10', 'product', productId, 'cutter:product:list'],
    ['0102000000000015', 'product', productId, 'cutter:product:list'],
    ['VMC-7', 'machine', shop.machine.id, 'cutter:machine:list'],
    [lot.order.code, 'order', lot.order.id, 'production:order:list'],
    [lot.code, 'lot', lot.id, 'production:trace:view'],
    [tool.code, 'tool', tool.id, 'cutter:record:list'],
    [`K1/${shop.takeSlots[0].position}`, 'slot', shop.slotId, 'cutter:slot:list'],
    [shop.bin.code, 'bin', shop.bin.id, 'cutter:bin:list'],
    [cabinetOrder.qrCode, 'cabinetOrder', cabinetOrder.id, 'cutter:workOrder:list'],
    [cabinetOrder.code, 'cabinetOrder', cabinetOrder.id, 'cutter:workOrder:list'],
  ] as const;
  const permissions = [...new Set(codes.map((code) => code[3])), 'cutter:movement:list', 'cutter:inventory:list'];
  const [allowed, stranger, nobody] = [
    await given.user({ permissions }),
    await given.user({ permissions, dataScope: '3', orgId: elsewhere }),
    await given.user(),
  ];
  await given.machine({ name: 'Lathe', code: 'LT-2', orgId: await given.org('Turning') });
  const logged = () => db.selectFrom('operationLog').select('id').orderBy('id').execute();
  const logBefore = await logged();

  for (const [text, kind, id] of codes) {
    // As it is printed, with Caps Lock on, and through an input method in full width.
    const wide = text.replace(/[!-~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));
    for (const typed of [text, text.toLowerCase(), wide])
      expect.soft(await allowed.call(find.scan, { text: typed }), typed).toMatchObject({ kinds: [kind], hit: { id } });
    // A badge signs its owner in, so whoever may not see whose it is gets the answer of an unknown code.
    const told = kind === 'person' ? [] : [kind];
    expect.soft(await nobody.call(find.scan, { text }), text).toEqual({ kinds: told, hit: null });
    expect.soft((await stranger.call(find.scan, { text })).kinds, text).toEqual(told);
    // The catalogue is the whole factory's, and the company's cabinets and machines serve every workshop.
    const shared = ['product', 'slot', 'machine'].includes(kind);
    expect.soft((await stranger.call(find.scan, { text })).hit?.id, text).toBe(shared ? id : undefined);
  }
  for (const text of ['志明', '00774411', 'Lathe', '法兰', lot.code, 'DN-5', 'SUP-1']) {
    expect.soft(await kinds(allowed, text), text).toHaveLength(1);
    expect.soft([await kinds(stranger, text), await kinds(nobody, text)], text).toEqual([[], []]);
  }
  expect([await kinds(nobody, 'Φ10'), (await first(stranger, 'Φ10')).detail]).toEqual([[], 'EM-10 · None in stock']);
  expect([(await first(allowed, 'Lathe')).detail, (await first(stranger, 'VMC')).detail]).toEqual([
    'LT-2 · Turning',
    'VMC-7',
  ]);
  expect((await first(allowed, '志明')).detail).not.toContain('Tools in hand');
  expect(await logged()).toEqual(logBefore);

  const cataloguer = await given.user({ permissions: ['cutter:product:list'] });
  expect((await first(cataloguer, 'Φ10')).detail).toBe('EM-10');
  // The ledger names no supplier.
  const bookkeeper = await given.user({ permissions: ['cutter:movement:list'] });
  expect([(await first(bookkeeper, 'SUP-1')).detail, (await first(allowed, 'SUP-1')).detail]).toEqual([
    '2026-03-10 · Pieces: 3',
    '2026-03-10 · Pieces: 3 · Dealer',
  ]);
  // May name people in a filter, but not learn their badges.
  const reader = await given.user({ permissions: ['cutter:alarm:list'] });
  expect(await first(reader, '志明')).toMatchObject({ id: worker.id, detail: '' });
  expect([await kinds(reader, '00774411'), await reader.attempt(find.scan, { text: '00774411' })]).toEqual([
    [],
    await reader.attempt(find.scan, { text: '00774412' }),
  ]);

  // A sign-in name is no code, and a part of a code is none either.
  shop.clock.advance(3 * minute);
  for (const text of ['w-041', 'EM-1', '%', personal])
    expect.soft(await admin.call(find.scan, { text }), text).toEqual({ kinds: [], hit: null });
  await given.product({ materialCode: lot.code });
  expect(await admin.call(find.scan, { text: lot.code })).toEqual({ kinds: ['product', 'lot'], hit: null });
});
