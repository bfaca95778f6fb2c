// Where orders meet tax, consignment, cabinets and restores.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inbox } from '@shared/alarms/inbox';
import { recipients } from '@shared/alarms/recipients';
import { supplierPrices } from '@shared/catalogue/prices';
import { suppliers } from '@shared/catalogue/suppliers';
import { taxBasis } from '@shared/catalogue/tax';
import { tools } from '@shared/crib/tools';
import { purchaseOrders } from '@shared/purchasing/orders';
import { supplierStatements as statements } from '@shared/purchasing/statements';
import { loading } from '@shared/stock/loading';
import { stockCheck } from '@shared/stock/stock-check';
import { stores } from '@shared/stock/stores';
import { backups, lostBookings } from '@shared/system/backups';
import { announceAlarms } from '@server/alarms/messages/outbox';
import { restoreBackup } from '@server/app/restore/restore';
import { copyDatabase } from '@server/core/db/sqlite-files';
import { startLinkedShop } from '../../support/cabinet';
import { onPostgres, scratchFolder } from '../../support/databases';
import { startShop, type Shop } from '../../support/shop';
import { startStores } from '../../support/stores';

async function startBuying(terms = {}) {
  const shop = await startStores({ onHand: 0 });
  const { admin, productId, storeroomId } = shop;
  const { id: supplierId } = await admin.call(suppliers.add, { name: 'Acme', ...terms });
  return {
    ...shop,
    supplierId,
    order: (quantity: number, more = {}) =>
      admin.call(purchaseOrders.add, { supplierId, lines: [{ productId, quantity, price: 10 }], ...more }),
    receive: (quantity: number, more = {}) =>
      admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity, price: 10 }], ...more }),
  };
}

const owed = async ({ admin }: Pick<Shop, 'admin'>, supplierId: number) =>
  (await admin.call(statements.lines, { supplierId })).rows.map(({ kind, quantity, gross }) => [kind, quantity, gross]);

test('a program orders and receives with the documented fields alone, and is told why a delivery is refused', async () => {
  const shop = await startBuying();
  const { admin, productId, storeroomId, supplierId } = shop;
  for (const { token } of [admin, await shop.given.user({ role: 'storekeeper' })]) {
    async function ask(path: string, body?: object) {
      const headers = { authorization: `Bearer ${token}`, 'accept-language': 'en' };
      const post = {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      };
      return (await shop.send(`/api/cutter-tool/${path}`, body ? post : { headers })).json();
    }
    const onOrder = async () => (await ask('inventory/list')).rows.map((row) => row.onOrder);
    expect((await ask('supplier/list')).rows).toContainEqual(expect.objectContaining({ id: supplierId, name: 'Acme' }));
    const { data: order } = await ask('purchase-order', { supplierId, lines: [{ productId, quantity: 5 }] });
    expect(order).toMatchObject({ status: 'placed', amount: 62.5 });
    expect(await onOrder()).toEqual([5]);

    const receive = (line: object) =>
      ask('stores/receive', { storeroomId, purchaseOrderId: order.id, lines: [{ productId, ...line }] });
    expect(await receive({ quantity: 6 })).toMatchObject({ error: 'receipt.error.acceptMore' });
    expect(await receive({ quantity: 1, price: 13 })).toMatchObject({ error: 'receipt.error.acceptPrice' });
    expect(await receive({ quantity: 2 })).toMatchObject({ code: 200 });
    expect(await onOrder()).toEqual([3]);
    await admin.call(purchaseOrders.closeShort, { id: order.id, reason: 'Not coming' });
    expect((await receive({ quantity: 3 })).msg).toContain('Reopen it, or receive without an order');
    await admin.call(purchaseOrders.reopen, { id: order.id });
    expect(await receive({ quantity: 3 })).toMatchObject({ code: 200 });
    expect(await onOrder()).toEqual([0]);
  }

  await admin.call(suppliers.edit, { id: supplierId, name: 'Acme', enabled: false });
  await expect(shop.order(1)).rejects.toMatchObject({ error: 'supplier.error.disabled' });
  await expect(shop.receive(1, { supplierName: 'Acme' })).rejects.toMatchObject({ error: 'supplier.error.disabled' });
});

test("a draft, and an order from before the factory set its tax, follow the supplier's rate; a later order keeps its own", async () => {
  const shop = await startBuying();
  const { admin, order, receive, supplierId } = shop;
  const [early, draft] = [await order(10), await order(10, { draft: true })];
  await receive(10, { purchaseOrderId: early.id });
  await receive(10, { supplierName: 'Acme' });
  // The early order does not hold a wrong first answer in place.
  for (const side of ['gross', 'net'] as const) await admin.call(taxBasis.say, { side, usualRate: 13 });
  const later = await order(10);
  await receive(10, { purchaseOrderId: later.id });
  const gross = async () => [
    (await owed(shop, supplierId)).map((line) => line[2]),
    await Promise.all(
      [early, draft, later].map(async ({ id }) => (await admin.call(purchaseOrders.get, { id })).gross),
    ),
  ];
  expect(await gross()).toEqual([
    [113, 113, 113],
    [113, 113, 113],
  ]);

  await admin.call(suppliers.edit, { id: supplierId, name: 'Acme', taxRate: 3 });
  expect(await gross()).toEqual([
    [103, 103, 113],
    [103, 103, 113],
  ]);
});

test('whoever may approve an order hears of it once in the bell, without being listed as a recipient', async () => {
  const { admin, given, act, supplierId, productId } = await startBuying();
  const [buyer, approver, listed] = [
    await given.user({ role: 'storekeeper' }),
    await given.user({ role: 'supervisor' }),
    await given.user({ role: 'supervisor' }),
  ];
  await admin.call(recipients.add, {
    notifier: 'Listed',
    phone: '13800000000',
    userId: listed.id,
    kinds: ['orderToApprove'],
    ways: ['console'],
  });
  const { code } = await buyer.call(purchaseOrders.add, {
    supplierId,
    lines: [{ productId, quantity: 501, price: 10 }],
  });
  await act(announceAlarms);
  for (const user of [admin, approver, listed])
    expect(await user.call(inbox.latest, {})).toMatchObject({
      unread: 1,
      messages: [{ content: expect.stringContaining(code) }],
    });
  expect(await buyer.call(inbox.latest, {})).toMatchObject({ unread: 0, messages: [] });
});

test("a cabinet's load counts against the order, and consigned pieces on it are owed only when taken", async () => {
  const shop = await startLinkedShop({ onHand: 0 });
  const {
    admin,
    device,
    operator,
    slot: { slotId, productId },
  } = shop;
  await shop.db.updateTable('product').set({ supplierId: null }).execute();
  const { id: supplierId } = await admin.call(suppliers.add, { name: 'Acme', consigned: true });
  const { id } = await admin.call(purchaseOrders.add, { supplierId, lines: [{ productId, quantity: 5, price: 10 }] });
  for (let sent = 0; sent < 2; sent++)
    await device.report({ seq: 1, type: 'load', slot: slotId, quantity: 3, person: operator.id });
  expect(await shop.kept()).toEqual([]);
  expect(await admin.call(purchaseOrders.get, { id })).toMatchObject({ received: 3, open: 2 });
  expect(await owed(shop, supplierId)).toEqual([]);
  await device.report({ type: 'take', slot: slotId, quantity: 2, person: operator.id });
  expect(await owed(shop, supplierId)).toEqual([['consignedUse', 2, 20]]);

  // With two suppliers' orders open, nothing says whose tools these are.
  const other = await admin.call(suppliers.add, { name: 'Other' });
  await admin.call(purchaseOrders.add, { supplierId: other.id, lines: [{ productId, quantity: 5, price: 10 }] });
  await device.report({ type: 'load', slot: slotId, quantity: 1, person: operator.id });
  expect((await admin.call(purchaseOrders.list, {})).rows.map(({ received }) => received)).toEqual([0, 3]);
});

test.skipIf(onPostgres())(
  'a restore brings back orders, prices, consignment and decisions, and lists what came after',
  async () => {
    const shop = await startBuying({ consigned: true, taxRate: 13, taxBasis: 'net' });
    const {
      admin,
      supplierId,
      productId,
      storeroomId,
      slotId,
      clock,
      database: { location },
    } = shop;
    async function trade(price: number) {
      await admin.call(supplierPrices.save, { supplierId, productId, price });
      const order = await shop.order(10);
      await shop.receive(4, { purchaseOrderId: order.id });
      await admin.call(loading.load, { slotId, storeroomId, quantity: 4 });
      await admin.call(tools.take, { slotId, quantity: 3 });
      await admin.call(statements.decide, { month: '2026-03', supplierId, status: 'agreed' });
      return order;
    }
    const books = ({ call }: Shop['admin']) =>
      Promise.all([
        call(purchaseOrders.list, {}),
        call(supplierPrices.list, { supplierId }),
        call(statements.lines, { supplierId }),
      ]);
    const first = await trade(10);
    const before = await books(admin);
    const { path } = await admin.call(backups.create);
    clock.now += 60_000;
    const second = await trade(11);
    await admin.call(purchaseOrders.closeShort, { id: first.id, reason: 'Not coming' });

    const file = join(scratchFolder(), 'factory.sqlite');
    copyDatabase(location.kind === 'sqlite' ? location.file : '', file);
    expect(await restoreBackup(file, path, { now: clock.now })).toMatchObject({ lost: 7 });
    const after = await startShop({ location: { kind: 'sqlite', file }, at: new Date(clock.now).toISOString() });
    expect(await books(after.admin)).toEqual(before);
    expect(await owed(after, supplierId)).toEqual([['consignedUse', 3, 33.9]]);
    expect((await after.admin.call(lostBookings.list)).rows).toMatchObject([
      { subject: expect.stringContaining('Acme'), details: expect.stringContaining('Price: 11.00') },
      { subject: first.code, details: expect.stringContaining('Closed short') },
      { subject: second.code },
      { what: 'Received on consignment', quantity: 4, details: `¥10.00 · Acme · ${second.code}` },
      { what: 'Load' },
      { what: 'Take' },
      { what: 'Statement line agreed' },
    ]);
    expect((await after.admin.call(stockCheck, {})).differences).toEqual([]);
    const next = await after.admin.call(purchaseOrders.add, { supplierId, lines: [{ productId, quantity: 1 }] });
    expect([first.code, second.code]).not.toContain(next.code);
    expect(next.id).toBeGreaterThan(second.id);
  },
);
