import { expect, test } from 'vitest';
import { suppliers } from '@shared/catalogue/suppliers';
import { regrinding } from '@shared/crib/regrinding';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { dispatching } from '@shared/production/dispatching';
import { purchaseOrders } from '@shared/purchasing/orders';
import { supplierStatements as statements } from '@shared/purchasing/statements';
import { loading } from '@shared/stock/loading';
import { stores } from '@shared/stock/stores';
import { voidMovement } from '@server/crib/ledger';
import { freezeEarlierStatements, thawStatements } from '@server/purchasing/statements/freezing';
import { gone } from '@server/stock/ledger/position';
import { outsourcingOf } from '../../support/outsourcing';
import { startReturnsShop } from '../../support/returns';
import { readSheet } from '../../support/sheets';

const [march, april, may] = ['2026-03', '2026-04', '2026-05'];
const refusal = (name: string) => ({ error: `supplierStatement.error.${name}` });

/** 10 March. Amounts are without tax, which is 13%. Brightcoat sells tools, regrinds them and anodises. */
async function start() {
  const shop = await startReturnsShop();
  const { storeroomId, productId, act, clock } = shop;
  const outsourced = await outsourcingOf(shop);
  const { id: supplierId, name: supplierName } = outsourced.supplier;
  await act(({ tx, now }) =>
    tx.insertInto('taxBasis').values({ withTax: 0, usualRate: 1300, actorName: '', saidAt: now }).execute(),
  );
  const admin = { ...shop.admin };

  async function goTo(day: string) {
    clock.now = Date.parse(`${day}T10:00:00+08:00`);
    Object.assign(admin, await shop.as(shop.admin.id));
  }
  async function delivered(quantity: number, amount: number, note: string, more = {}) {
    await admin.call(stores.receive, {
      storeroomId,
      supplierName,
      note,
      lines: [{ productId, quantity, amount }],
      ...more,
    });
    return (await shop.latest()).id;
  }
  const lines = async (month: string, more = {}) =>
    (await admin.call(statements.lines, { month, supplierId, ...more })).rows;
  const keysOf = async (month: string, ...notes: string[]) =>
    (await lines(month)).flatMap(({ key, deliveryNote }) => (notes.includes(deliveryNote) ? key : []));
  return {
    ...shop,
    admin,
    outsourced,
    supplierId,
    supplierName,
    goTo,
    delivered,
    lines,
    keysOf,
    summary: (month: string) => admin.call(statements.summary, { month, supplierId }),
    undo: (id: number) => act((work) => voidMovement(work, { id, note: 'Mistyped' })),
    decide: async (month: string, notes: string[], status, more = {}, route = statements.decide) =>
      admin.attempt(route, { month, supplierId, keys: await keysOf(month, ...notes), status, ...more }),
    /** Each line as its delivery note, status and net amount. */
    brief: async (month: string) =>
      (await lines(month)).map((line) => `${line.deliveryNote} ${line.status} ${line.net}`),
  };
}

test('a statement has every kind of line with its tax and papers, and leaves out consigned deliveries and voided pairs', async () => {
  const shop = await start();
  const { admin, given, delivered, lines, undo, summary, supplierId, supplierName, productId, storeroomId } = shop;
  const order = await admin.call(purchaseOrders.add, { supplierId, lines: [{ productId, quantity: 3, price: 10 }] });
  await delivered(3, 30, 'DN-1', { purchaseOrderId: order.id });
  await undo(await delivered(9, 90, 'Typo'));
  const pile = { productId, status: 'unused', place: 'storeroom', placeId: storeroomId, quantity: 1 } as const;
  await admin.call(stores.sendBack, { piles: [pile], reason: 'Chipped' });

  const { slotId, productId: insertId } = await given.stockedSlot({ onHand: 0, product: { productName: 'Insert' } });
  const inserts = [{ productId: insertId, quantity: 6, price: 7 }];
  await admin.call(stores.receive, { storeroomId, supplierName, consigned: true, note: 'DN-2', lines: inserts });
  const loaded = await admin.call(loading.load, { slotId, storeroomId, quantity: 6 });
  await admin.call(tools.take, { slotId, quantity: 2 });
  await admin.call(tools.take, { slotId, quantity: 1 });
  await given.moved([loaded.tools[5].code], { action: 'lose', to: { status: 'lost', ...gone } });

  await shop.cameBack('grinding', 3);
  await admin.call(regrinding.sendOut, { piles: await shop.regrindPiles({}, 2), grinder: 'BRIGHT coat' });
  await admin.call(regrinding.sendOut, { piles: await shop.regrindPiles({ stage: 'waiting' }), grinder: 'Keen Edge' });
  await admin.call(regrinding.receiveBack, {
    piles: await shop.regrindPiles(),
    storeroomId,
    cost: 4.5,
    deliveryNote: 'DN-3',
  });

  const job = await shop.outsourced.order(['out:Anodise']);
  const sent = await shop.outsourced.send(job.steps[0].id, 50);
  await shop.outsourced.receive(sent.id, { good: 33, supplierNote: 'DN-4' });

  expect(await lines(march)).toMatchObject([
    {
      kind: 'receipt',
      deliveryNote: 'DN-1',
      orderNumber: order.code,
      quantity: 3,
      net: 30,
      tax: 3.9,
      gross: 33.9,
      unitPrice: 11.3,
    },
    { kind: 'return', quantity: -1, net: -10, tax: -1.3, gross: -11.3 },
    { kind: 'consignedUse', item: 'Insert', deliveryNote: 'DN-2', quantity: 3, net: 21, gross: 23.73 },
    { kind: 'consignedLoss', quantity: 1, net: 7, gross: 7.91 },
    { kind: 'regrinding', deliveryNote: 'DN-3', quantity: 2, net: 9, gross: 10.17 },
    {
      kind: 'outsourcing',
      deliveryNote: 'DN-4',
      orderNumber: job.code,
      quantity: 33,
      net: 41.42,
      tax: 5.38,
      taxRate: 13,
    },
  ]);
  const totals = { lineCount: 6, net: 98.42, tax: 12.79, gross: 111.21, undecided: 6 };
  expect((await summary(march)).totals).toMatchObject(totals);
  expect((await admin.call(statements.overview, {})).rows).toMatchObject([
    { supplierName, ...totals },
    { supplierName: 'Dealer', net: 125 },
    { supplierName: 'Keen Edge', net: 4.5 },
  ]);
  expect(await lines(march, { keyword: 'dn-3' })).toMatchObject([{ kind: 'regrinding' }]);
  const { rows } = readSheet(await admin.download(statements.export, { month: march, supplierId, columns: 'all' }));
  expect(rows[0]).toMatchObject({ 'Delivery note': 'DN-1', 'Tax rate (%)': 13, 'Unit price': 11.3, Net: 30 });
  expect(rows.at(-1)).toMatchObject({ Net: 98.42, Tax: 12.79, 'Amount due': 111.21 });

  // The storekeeper may not see what outsourced work costs, and so gets no total that lacks it.
  const storekeeper = await given.user({ role: 'storekeeper' });
  const noTotal = { net: null, tax: null, gross: null };
  expect(await storekeeper.attempt(statements.sheet, { supplierId })).toMatchObject({
    error: 'supplierStatement.error.partial',
  });
  expect(await storekeeper.call(statements.summary, { supplierId })).toMatchObject({
    isPartial: true,
    totals: { lineCount: 5, ...noTotal },
  });
  const seen = (await storekeeper.call(statements.overview, {})).rows;
  expect(seen).toMatchObject([noTotal, { net: 125 }, { net: 4.5 }]);
  expect((await storekeeper.call(statements.sheet, { supplierId: seen[1].supplierId })).totals.net).toBe(125);
  for (const route of [statements.export, statements.exportOverview]) {
    const sheet = readSheet(await storekeeper.download(route, { supplierId, columns: 'all' }));
    expect([sheet.rows[0].Supplier, sheet.rows.at(-1)['Amount due'] || null]).toEqual([supplierName, null]);
  }

  // Consigned use that grows after it was agreed is open again.
  await admin.call(statements.decide, { month: march, supplierId, status: 'agreed' });
  await admin.call(tools.take, { slotId, quantity: 1 });
  expect(await lines(march, { status: 'open' })).toMatchObject([
    { kind: 'consignedUse', net: 28, remark: 'Changed since it was compared at ¥23.73' },
  ]);
  const stale = { month: march, supplierId, status: 'agreed', seenGross: 23.73 } as const;
  expect(await admin.attempt(statements.decide, stale)).toMatchObject(refusal('changed'));
  expect(await admin.call(months.checklist, { month: march })).toContainEqual({ check: 'supplierStatements', open: 3 });
});

test("a lent tool's repair is owed to its grinder, tools reground in the house to nobody, and a disabled grinder gets none", async () => {
  const { admin, given, lines, cameBack, regrindPiles, storeroomId, supplierName, outsourced } = await start();
  await cameBack('grinding', 1);
  await admin.call(regrinding.receiveBack, { piles: await regrindPiles(), storeroomId, cost: 3 });
  await cameBack('grinding', 1, { from: await given.stockedSlot({ product: { kind: 'lent', price: 800 } }) });
  const piles = await regrindPiles({ stage: 'waiting' });
  await admin.call(regrinding.receiveBack, { piles, storeroomId, cost: 50, grinder: supplierName });
  expect(await lines(march)).toMatchObject([{ kind: 'regrinding', quantity: 1, net: 50 }]);

  await cameBack('grinding', 1);
  await admin.call(suppliers.edit, { ...outsourced.supplier, enabled: false });
  const sending = { piles: await regrindPiles({ stage: 'waiting' }), grinder: supplierName };
  expect(await admin.attempt(regrinding.sendOut, sending)).toMatchObject({ error: 'supplier.error.disabled' });
});

test("a reground piece that goes back is not claimed from its dealer at the grinder's price", async () => {
  const shop = await start();
  const { admin, productId, storeroomId, slotId } = shop;
  await shop.cameBack('grinding', 1);
  await admin.call(regrinding.receiveBack, { piles: await shop.regrindPiles(), storeroomId, cost: 3 });
  await admin.call(loading.load, { slotId, storeroomId, quantity: 1 });
  const before = (await admin.call(statements.overview, {})).rows;
  const pile = { productId, status: 'unused', place: 'slot', placeId: slotId, condition: 'reground' } as const;
  await admin.call(stores.sendBack, { piles: [{ ...pile, quantity: 1 }], reason: 'Cracked' });
  expect(await shop.latest()).toMatchObject({ action: 'sendBack', value: 300 });
  expect((await admin.call(statements.overview, {})).rows).toEqual(before);
});

test('a carried line counts in the next month, once, and a frozen statement takes only the settling of what was left', async () => {
  const { admin, act, services, delivered, brief, decide, summary, lines, goTo, undo, supplierId } = await start();
  const agreed = await delivered(1, 100, 'A');
  for (const [index, note] of ['B', 'C', 'D'].entries()) await delivered(1, 10 + index, note);
  await decide(march, ['A'], 'agreed');
  expect(await decide(march, ['B'], 'differing', { note: 'Price' })).toMatchObject({ code: 400 });
  expect(await decide(march, ['B', 'C'], 'differing', { theirGross: 5, note: 'Price' })).toMatchObject(
    refusal('oneFigure'),
  );
  await decide(march, ['B'], 'differing', { theirGross: 12, note: 'Price' });
  await decide(march, ['C', 'D'], 'carried');
  expect(await decide(march, ['A'], 'agreed', { keys: ['none'] })).toMatchObject(refusal('lineGone'));

  await goTo('2026-04-02');
  await decide(april, ['D'], 'carried');
  await decide(march, ['D'], 'open');
  expect(await brief(april)).toEqual(['C open 11']);
  const totals = { net: 122, undecided: 1, differing: 1, difference: 0.7, carried: 12.43 };
  expect((await summary(march)).totals).toMatchObject(totals);

  await admin.call(months.close, { month: march });
  const frozen = await lines(march);
  expect(await decide(march, ['D'], 'agreed')).toMatchObject(refusal('frozen'));
  expect(await decide(march, ['A'], 'open', {}, statements.settle)).toMatchObject(refusal('frozen'));
  expect(await decide(march, ['D'], 'carried', {}, statements.settle)).toMatchObject(refusal('frozenTotal'));

  // A month that was closed before there were statements gets its own at the next start.
  await act(async ({ tx }) =>
    thawStatements(tx, (await tx.selectFrom('month').select('id').executeTakeFirstOrThrow()).id),
  );
  await freezeEarlierStatements(services);

  // A void keeps the rate of its line, and a late slip has today's.
  await act(({ tx }) => tx.updateTable('supplier').set({ taxRate: 600 }).where('id', '=', supplierId).execute());
  await undo(agreed);
  await delivered(1, 50, 'Late', { occurredAt: '2026-03-31 09:00:00' });
  expect(await lines(march)).toEqual(frozen);
  expect(await lines(april)).toMatchObject([
    { deliveryNote: 'A', gross: -113, remark: 'Corrects a closed month' },
    { deliveryNote: 'C', gross: 12.43, broughtFrom: march },
    { deliveryNote: 'Late', gross: 53 },
  ]);
  expect((await summary(april)).unsettled).toEqual([{ month: march, lines: 2 }]);
  await admin.call(statements.settle, { month: march, supplierId, status: 'agreed' });
  expect((await lines(march))[3]).toMatchObject({ status: 'agreed', statusAtClosing: 'open', remark: 'After closing' });
  expect((await summary(march)).totals).toMatchObject({ ...totals, undecided: 0 });

  await decide(april, ['C'], 'carried');
  await goTo('2026-05-02');
  await admin.call(months.close, { month: april });
  expect(await lines(may)).toMatchObject([{ deliveryNote: 'C', broughtFrom: march }]);
  expect((await summary(may)).unsettled).toEqual([
    { month: march, lines: 1 },
    { month: april, lines: 2 },
  ]);
  await admin.call(months.reopen, { month: april, reason: 'Their paper came' });
  await decide(april, ['C'], 'agreed');
  expect(await brief(april)).toEqual(['A open -100', 'C agreed 11', 'Late open 50']);
  expect(await lines(may)).toEqual([]);
});

test("a closed month's outsourced work stays, and its new price, void and late paper count in the open month", async () => {
  const { admin, outsourced, brief, goTo } = await start();
  const { id } = await outsourced.send((await outsourced.order(['out:Anodise'])).steps[0].id, 100);
  await outsourced.receive(id, { good: 40, supplierNote: 'A' });
  const voided = await outsourced.receive(id, { good: 20, supplierNote: 'B' });
  await goTo('2026-04-02');
  await admin.call(months.close, { month: march });

  await admin.call(dispatching.change, { id, price: 2, reason: 'Agreed by phone' });
  await admin.call(dispatching.voidReturn, { id: voided.id, reason: 'Entered twice' });
  await admin.call(dispatching.receive, { id, good: 5, supplierNote: 'C', returnedAt: '2026-03-30 09:00:00' });
  expect(await brief(march)).toEqual(['A open 50.2', 'B open 25.1']);
  const inApril = ['A open 29.8', 'B open -25.1', 'C open 10'];
  expect(await brief(april)).toEqual(inApril);

  await goTo('2026-05-02');
  await admin.call(months.close, { month: april });
  expect([await brief(april), await brief(may)]).toEqual([inApril, []]);
  for (const month of [april, march]) await admin.call(months.reopen, { month, reason: 'Audit' });
  expect([await brief(march), await brief(april)]).toEqual([['A open 80', 'C open 10'], []]);
});
