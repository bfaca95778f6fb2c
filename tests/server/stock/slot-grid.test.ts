import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { slots, slotViews } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { inSlot } from '@server/stock/ledger/position';
import { startShop } from '../../support/shop';

test('a slot is worth what its tools cost, and the totals follow the filters and the scope over every page', async () => {
  const { admin, given } = await startShop();
  const orgId = await given.org();
  const first = await given.stockedSlot({ onHand: 3, product: { price: 10 } });
  await admin.call(loading.load, { slotId: first.slotId, quantity: 1, price: 12.25 });
  const second = await given.stockedSlot({ onHand: 2, product: { price: 100 }, cabinet: { orgId } });
  const foreman = await given.user({ permissions: ['cutter:slot:list'], dataScope: '3', orgId });

  expect((await admin.call(slots.list, { orderByColumn: 'value', isAsc: 'desc', pageSize: 2 })).rows).toMatchObject([
    { id: second.slotId, value: 200 },
    { id: first.slotId, value: 42.25 },
  ]);
  expect(await admin.call(slotViews.totals, { pageSize: 1 })).toEqual({
    onHand: 6,
    available: 6,
    planned: 0,
    needsRefill: 1,
    value: 242.25,
  });
  expect(await admin.call(slotViews.totals, { productId: first.productId })).toMatchObject({ onHand: 4, value: 42.25 });
  expect(await admin.call(slotViews.totals, { state: 'blocked' })).toMatchObject({ onHand: 0, value: 0 });
  expect(await foreman.call(slotViews.totals, {})).toMatchObject({ onHand: 2, value: 200 });
});

test('a slot shows whatever lies in it and whose it is, and keeps its occupant while their tools are parked', async () => {
  const { admin, given } = await startShop();
  const { slotId, codes } = await given.stockedSlot({ onHand: 3 });
  const [owner, next] = [await given.user(), await given.user()];
  const locker = await given.cabinet({ usage: 'personal' });
  const holding = locker.takeSlots[0].id;
  const bind = (occupantId) =>
    admin.attempt(slots.bind, { slotIds: [holding], purpose: 'holding', maxQty: 5, threshold: 0, occupantId });
  expect(await bind(null)).toMatchObject({ error: 'slot.error.needsOccupant' });
  await bind(owner.id);
  await admin.call(tools.take, { slotId, quantity: 2, userId: owner.id });
  const to = { status: 'personalStorage', ...inSlot(holding) } as const;
  await given.moved(codes.slice(0, 2), { action: 'park', to, holderId: owner.id });

  expect(await admin.call(slotViews.inside, { id: holding })).toMatchObject({
    cabinetId: locker.id,
    piles: [{ status: 'personalStorage', quantity: 2, holderName: owner.userName }],
  });
  expect((await admin.call(slotViews.inside, { id: slotId })).piles).toMatchObject([{ status: 'unused', quantity: 1 }]);
  expect((await admin.call(slots.list, { cabinetId: locker.id })).rows[0]).toMatchObject({ held: 2, value: 0 });
  expect(await bind(next.id)).toMatchObject({ error: 'slot.error.notEmpty', data: { slots: [{ id: holding }] } });
});

test('the grid tells an operator which slots serve them, and shows nothing of another workshop', async () => {
  const { admin, given } = await startShop();
  const [workshop, elsewhere] = [await given.org(), await given.org()];
  const [team, otherTeam] = [await given.org('Team', workshop), await given.org('Other team', workshop)];
  const { id, takeSlots } = await given.cabinet({ orgId: workshop });
  const productId = (await given.product()).id;
  for (const [index, orgId] of [null, workshop, team, otherTeam].entries())
    await admin.call(slots.bind, { slotIds: [takeSlots[index].id], productId, maxQty: 5, threshold: 1, orgId });
  const foreign = await given.stockedSlot({ cabinet: { orgId: elsewhere } });
  const seeing = { permissions: ['cutter:slot:list', 'cutter:slot:print'], orgId: team };
  const [wide, narrow] = [await given.user(seeing), await given.user({ ...seeing, dataScope: '3' })];

  const served = (await wide.call(slots.grid, { id })).slots.map(({ servesMe }) => servesMe);

  expect(served.slice(0, 4)).toEqual([true, true, true, false]);
  expect(await narrow.attempt(slotViews.inside, { id: foreign.slotId })).toMatchObject({ code: 403 });
  expect(await narrow.attempt(slotViews.labels, { id: foreign.cabinet.id })).toMatchObject({ code: 404 });
  expect(await narrow.call(slotViews.labels, { id })).toMatchObject([{ position: 'B1' }]);
});

test("a label holds the cabinet's serial number and the position, for take, bank and return slots", async () => {
  const { admin, given } = await startShop();
  const banks = [{ name: 'Left', x: 1, y: 1 }];
  const { id } = await given.cabinet({ serialNumber: 'TC-7', takeX: 2, takeY: 1, banks });

  const labels = await admin.call(slotViews.labels, { id });

  expect(labels.map(({ code }) => code)).toEqual(['TC-7/A1', 'TC-7/A2', 'TC-7/1-A1', 'TC-7/R-A1']);
});
