import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { cabinets } from '@shared/stock/cabinets';
import { movements } from '@shared/crib/movements';
import { slots } from '@shared/stock/slots';
import { loading } from '@shared/stock/loading';
import { tools } from '@shared/crib/tools';
import { session } from '@shared/system/session';
import { listenTo } from '../../support/events';
import { startShop } from '../../support/shop';

async function twoWorkshops() {
  const shop = await startShop();
  const [milling, turning] = [await shop.given.org('Milling'), await shop.given.org('Turning')];
  const ours = await shop.given.stockedSlot({ onHand: 3, cabinet: { orgId: milling } });
  const theirs = await shop.given.stockedSlot({ onHand: 7, cabinet: { orgId: turning } });
  const permissions = [
    'cutter:slot:list',
    'cutter:tool:take',
    'cutter:cabinet:query',
    'cutter:movement:list',
    'kanban:wall:view',
  ];
  return { shop, ours, theirs, miller: await shop.given.user({ permissions, dataScope: '3', orgId: milling }) };
}

test("another workshop's stock is neither listed, read, counted nor taken", async () => {
  const { shop, ours, theirs, miller } = await twoWorkshops();
  expect((await shop.admin.call(wall, {})).onHand).toBe(10);

  expect((await miller.call(slots.list, {})).rows.map(({ cabinetId }) => cabinetId)).toEqual(
    Array(4).fill(ours.cabinet.id),
  );
  expect((await miller.call(movements.list, {})).rows).toMatchObject([{ quantity: 3 }]);
  expect((await miller.call(wall, {})).onHand).toBe(3);
  expect(await miller.attempt(cabinets.get, { id: theirs.cabinet.id })).toMatchObject({ code: 404 });
  expect(await miller.attempt(tools.take, { slotId: theirs.slotId, quantity: 1 })).toMatchObject({
    code: 403,
    error: 'common.error.outOfScope',
  });
});

test('a wider role widens only the permissions that it holds itself', async () => {
  const { shop, theirs, miller } = await twoWorkshops();
  const roleId = await shop.given.role({ permissions: ['cutter:slot:list'], dataScope: '1' });
  await shop.db.insertInto('userRole').values({ userId: miller.id, roleId }).execute();

  expect((await miller.call(slots.list, {})).total).toBe(8);
  expect(await miller.attempt(tools.take, { slotId: theirs.slotId, quantity: 1 })).toMatchObject({ code: 403 });
});

test('a change is pushed after its commit, and only to those who may see it', async () => {
  const { shop, ours, theirs, miller } = await twoWorkshops();
  const [nextForAdmin, nextForMiller] = [await listenTo(shop.admin), await listenTo(miller)];

  await shop.admin.attempt(tools.take, { slotId: ours.slotId, quantity: 999 });
  await shop.admin.call(slots.changeStatus, { slotIds: [theirs.slotId], enabled: false });
  expect(await nextForAdmin()).toEqual(['stock', 'cabinet']);
  await shop.act(async ({ changed }) => changed('rights'));
  expect(await nextForMiller()).toEqual(['rights']);

  await shop.admin.call(slots.changeStatus, { slotIds: [ours.slotId], enabled: false });
  expect(await nextForMiller()).toEqual(['stock', 'cabinet']);
});

test('an event stream needs a token, and ends when that is signed out', async () => {
  const { shop, ours, miller } = await twoWorkshops();
  expect(await shop.anonymous.attempt(session.events)).toMatchObject({ code: 401 });
  const next = await listenTo(miller);

  await miller.call(session.signOut, {});
  await shop.admin.call(loading.load, { slotId: ours.slotId, quantity: 1 });

  expect(await next()).toBeNull();
});

test("someone limited to their own data takes from their workshop's cabinet, and from no other workshop's", async () => {
  const { shop, ours, theirs, miller } = await twoWorkshops();
  const orgId = await shop.given.org('Night shift', miller.orgId);
  const worker = await shop.given.user({
    permissions: ['cutter:tool:take', 'cutter:tool:return', 'cutter:movement:list'],
    dataScope: '5',
    orgId,
  });

  expect(await worker.call(cabinets.options, {})).toMatchObject([{ value: ours.cabinet.id }]);
  await worker.call(tools.take, { slotId: ours.slotId, quantity: 1 });
  await worker.call(tools.return, { productId: ours.productId, quantity: 1, reason: 'scrap' });

  expect((await worker.call(movements.list, {})).rows.map(({ action }) => action)).toEqual(['return', 'take']);
  expect(await worker.attempt(tools.take, { slotId: theirs.slotId, quantity: 1 })).toMatchObject({ code: 403 });
});
