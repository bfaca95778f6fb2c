import { loading } from '@shared/stock/loading';
import { products } from '@shared/catalogue/products';
import { statement, statementParts } from '@shared/stock/statement';
import type { ReturnReason } from '@shared/stock/tool-flow';
import { tools } from '@shared/crib/tools';
import { passAudit } from '@server/crib/loans/audit';
import { atGrinder, gone, inStoreroom } from '@server/stock/ledger/position';
import { voidMovement } from '@server/crib/ledger';
import type { Client } from './client';
import { startShop } from './shop';

const codesOf = (moved: { tools: { code: string }[] }) => moved.tools.map(({ code }) => code);

/** By product, the parts that are not zero, as [pieces, yuan]. */
export async function statementOf(client: Client, month: string) {
  const { rows } = await client.call(statement.list, { month });
  const partsOf = (row: (typeof rows)[number]) =>
    statementParts
      .map((part) => [part, [row[`${part}Qty`], row[`${part}Value`]]] as const)
      .filter(([, amounts]) => amounts.some(Boolean));
  return Object.fromEntries(rows.map((row) => [row.productName, Object.fromEntries(partsOf(row))]));
}

/**
 * A few days around the end of February 2026, small enough to work out by hand. The storeroom is the company's. North
 * has Ann, a lathe and the slot of mills; South has Bo and the slot of inserts, which are consumable.
 */
export async function monthEnd() {
  const shop = await startShop({ at: '2026-02-27T10:00:00+08:00' });
  const { given, clock, act } = shop;
  let { call } = shop.admin;
  async function setClock(wallTime: string) {
    clock.now = Date.parse(`${wallTime}+08:00`);
    ({ call } = await shop.as(shop.admin.id));
  }

  const [north, south] = [await given.org('North'), await given.org('South')];
  const ann = await given.user({ orgId: north, userName: 'Ann' });
  const bo = await given.user({ orgId: south, userName: 'Bo' });
  const lathe = await given.machine({ name: 'Lathe', orgId: north });
  const store = await given.storeroom();
  const mill = await given.stockedSlot({
    onHand: 0,
    product: { productName: 'Mill', price: 100 },
    cabinet: { orgId: north },
  });
  const insert = await given.stockedSlot({
    onHand: 20,
    product: { productName: 'Insert', price: 10, kind: 'consumable' },
    cabinet: { orgId: south },
  });

  const inStore = inStoreroom(store.id);
  const take = async ({ slotId }: typeof mill, userId: number, quantity: number, more = {}) =>
    codesOf(await call(tools.take, { slotId, userId, quantity, ...more }));
  const giveBack = (code: string, userId: number, reason: ReturnReason) =>
    call(tools.return, { code, userId, reason, slotId: mill.returnSlots[0].id });
  const audit = (code: string, reason: ReturnReason) =>
    act(async (work) =>
      passAudit(work, await work.tx.selectFrom('tool').selectAll().where('code', '=', code).execute(), reason, null),
    );
  const voidLatest = () =>
    act(async (work) => {
      const latest = await work.tx.selectFrom('movement').select('id').orderBy('id', 'desc').executeTakeFirstOrThrow();
      return voidMovement(work, { id: latest.id, note: 'Mistyped' });
    });

  // 27 February: ten mills come at 100, and six go into the slot.
  const received = await given.received(store.id, mill.productId, 10);
  await call(loading.load, { slotId: mill.slotId, storeroomId: store.id, quantity: 6 });

  // One second apart, in different months.
  await setClock('2026-02-28T23:59:59');
  const [worn, broken] = await take(mill, ann.id, 2, { machineId: lathe.id });
  await setClock('2026-03-01T00:00:00');
  const [eaten] = await take(insert, bo.id, 3);

  // 2 March: mills now cost 120, and the supplier brings two.
  await setClock('2026-03-02T07:00:00');
  await call(products.edit, { ...mill.product, price: 120 });
  await call(loading.load, { slotId: mill.slotId, quantity: 2 });

  // One of Ann's is scrap. The other is reground for 30, and she takes it again.
  await giveBack(broken, ann.id, 'scrap');
  await audit(broken, 'scrap');
  await given.moved([broken], { action: 'collect', to: { status: 'scrap', ...inStore } });
  await giveBack(worn, ann.id, 'grinding');
  await audit(worn, 'grinding');
  await given.moved([worn], { action: 'sendOut', to: { status: 'grinding', ...atGrinder } });
  const changes = () => ({ condition: 'reground' }) as const;
  await given.moved([worn], {
    action: 'receiveBack',
    to: { status: 'repaired', ...inStore },
    cost: () => 3000,
    changes,
  });
  await call(loading.load, { slotId: mill.slotId, storeroomId: store.id, quantity: 1, condition: 'reground' });
  await take(mill, ann.id, 1, { machineId: lathe.id, condition: 'reground' });

  // Bo takes a mill of 100 by mistake and is refunded. It goes to the storeroom.
  const [wrong] = await take(mill, bo.id, 1);
  await giveBack(wrong, bo.id, 'wrongTake');
  await audit(wrong, 'wrongTake');
  await given.moved([wrong], { action: 'putBack', to: { status: 'unused', ...inStore } });

  // A take is voided, a mill of 100 goes back to the supplier, and an insert is lost.
  await take(mill, ann.id, 3);
  await voidLatest();
  await given.moved(received.slice(-1), { action: 'sendBack', to: { status: 'sentBack', ...gone } });
  await given.moved(insert.codes.filter((code) => code !== eaten).slice(-1), {
    action: 'lose',
    to: { status: 'lost', ...gone },
  });

  /** Someone who sees just these organizations. */
  const reader = (...scopeOrgIds: number[]) =>
    given.user({
      dataScope: '2',
      scopeOrgIds,
      permissions: [
        'statement:list',
        'inventory:list',
        'cost:list',
        'board:list',
        'purchase:list',
        'dashboard:view',
      ].map((name) => `cutter:${name}`),
    });
  const steps = { take, giveBack, audit, voidLatest, setClock };
  const admin = await shop.as(shop.admin.id);
  return {
    ...shop,
    ...steps,
    admin,
    adminId: shop.admin.id,
    reader,
    north,
    south,
    ann,
    bo,
    lathe,
    store,
    mill,
    insert,
  };
}
