import { expect, test } from 'vitest';
import { approvals } from '@shared/crib/approvals';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { fills } from '@shared/stock/fills';
import { tools } from '@shared/crib/tools';
import { startApprovalsShop } from '../../support/approvals';

async function startWithHeld(quantity: number) {
  const shop = await startApprovalsShop();
  const { productId, worker } = shop;
  const codes = (await shop.take(quantity)).tools.map(({ code }) => code);
  const held = { productId, status: 'inUse', place: 'person', placeId: worker.id, quantity, note: 'Dropped' } as const;
  return { ...shop, codes, held };
}

test('a holder declares a loss, which freezes the tools until someone else writes them off', async () => {
  const shop = await startWithHeld(2);
  const { admin, worker, held, productId } = shop;

  expect((await worker.attempt(losses.declare, { ...held, note: '' })).fields).toHaveProperty('note');
  expect(await shop.twice(losses.declare, held, worker)).toEqual(['accepted', 'tool.error.frozen']);
  expect(await worker.attempt(tools.return, { productId, quantity: 1, reason: 'scrap' })).toMatchObject({ code: 400 });
  expect(await shop.refusal(movements.void, { id: (await shop.latest()).id, note: 'Slip' })).toBe('tool.error.frozen');

  const keys = await shop.openKeys();
  await admin.call(approvals.approve, { keys });
  expect(await shop.toolsNamed(shop.codes)).toMatchObject(Array(2).fill({ status: 'lost', place: 'gone', frozen: 0 }));
  expect(await shop.latest()).toMatchObject({ action: 'lose', holderId: worker.id, charge: 0, note: 'Dropped' });
  await shop.expectClean();

  await admin.call(movements.void, { id: (await shop.latest()).id, note: 'Wrong person' });
  expect(await shop.toolsNamed(shop.codes)).toMatchObject(Array(2).fill({ status: 'inUse', placeId: worker.id }));
  expect(await shop.events(keys[0])).toEqual(['asked', 'approved', 'void']);
  await shop.expectClean();
});

test('frozen stock cannot be taken, and a rejection frees it and books nothing', async () => {
  const shop = await startApprovalsShop({ onHand: 3 });
  const before = await shop.state();
  const key = await shop.loseFromSlot(2);

  expect(await shop.worker.attempt(tools.take, { slotId: shop.slotId, quantity: 2 })).toMatchObject({ code: 400 });
  await shop.expectClean();
  expect((await shop.admin.attempt(approvals.reject, { keys: [key] })).fields).toHaveProperty('note');
  await shop.admin.call(approvals.reject, { keys: [key], note: 'At the back' });

  expect(await shop.state()).toEqual(before);
  expect(await shop.queue()).toMatchObject([{ status: 'rejected', open: false, decisionNote: 'At the back' }]);
});

test('neither who lost it nor who declared it decides a loss', async () => {
  const shop = await startApprovalsShop();
  const { admin, productId, slotId } = shop;
  const supervisor = await shop.given.user({ role: 'supervisor' });
  await supervisor.call(tools.take, { slotId, quantity: 1 });
  const held = { productId, status: 'inUse', place: 'person', placeId: supervisor.id, quantity: 1 } as const;
  await admin.call(losses.declare, { ...held, note: 'Dropped' });
  const input = { keys: await shop.openKeys(), note: 'Fine' };

  for (const route of [approvals.approve, approvals.reject]) {
    for (const client of [admin, supervisor])
      expect(await shop.refusal(route, input, client)).toBe('approval.error.own');
    expect(await shop.attendant.attempt(route, input)).toMatchObject({ code: 403 });
  }
});

test("an operator cannot declare stock or a colleague's tools lost, nor an attendant another workshop's", async () => {
  const shop = await startWithHeld(1);
  const { given } = shop;
  const permissions = ['cutter:tool:lose', 'cutter:tool:onBehalf'];
  const outsider = await given.user({ permissions, dataScope: '3', orgId: await given.org() });

  for (const client of [await given.user({ role: 'operator' }), outsider])
    for (const pile of [shop.held, shop.slotPile(1)])
      expect((await client.attempt(losses.declare, pile)).code).toBeOneOf([400, 403]);
  expect(await shop.queue()).toEqual([]);
});

test('returned tools can be lost, but not scrap or what is lost already', async () => {
  const shop = await startApprovalsShop();
  const { admin, attendant, productId, refusal } = shop;
  for (const reason of ['grinding', 'changeLine', 'wrongTake', 'scrap'] as const) await shop.cameBack(reason, 1);
  await shop.cameBack('scrap', 1, { audited: false });

  for (const pile of await shop.returnedPiles())
    expect(await refusal(losses.declare, { ...pile, note: 'Gone' }, attendant)).toBe(
      pile.status === 'scrap' ? 'loss.error.wrongStatus' : undefined,
    );
  await admin.call(approvals.approve, { keys: await shop.openKeys() });

  expect(await shop.returned()).toMatchObject([{ status: 'scrap' }]);
  expect(await shop.returnSlot()).toMatchObject({ held: 1 });
  const lost = { productId, status: 'lost', place: 'gone', quantity: 1, note: 'Again' };
  expect(await refusal(losses.declare, lost)).toBe('loss.error.wrongStatus');
  await shop.expectClean();
});

test('more than there is, or a tool reserved for a work order, is refused with that cause', async () => {
  const { admin, refusal, slotPile, slotId, worker, take } = await startApprovalsShop({ onHand: 3 });
  await take(1);
  expect(await refusal(losses.declare, slotPile(3))).toBe('tool.error.pileTooSmall');
  await admin.call(newOrders.replace, { name: 'Change', receiverId: worker.id, newSlotId: slotId });
  expect(await refusal(losses.declare, slotPile(2))).toBe('tool.error.reserved');
});

test('a tool set aside for a plan that is dropped meanwhile is ordinary stock once its loss is rejected', async () => {
  const shop = await startApprovalsShop();
  const { admin, productId, storeroomId } = shop;
  const codes = await shop.given.received(storeroomId, productId, 3);
  const { ids } = await admin.call(fills.add, { slotIds: [shop.slotId], quantity: 3 });
  const pile = { productId, status: 'prefill', place: 'storeroom', placeId: storeroomId, quantity: 1 } as const;
  await shop.attendant.call(losses.declare, { ...pile, note: 'Gone' });

  await admin.call(fills.drop, { ids });
  await admin.call(approvals.reject, { keys: await shop.openKeys(), note: 'It is there' });

  expect(await shop.toolsNamed(codes)).toMatchObject(Array(3).fill({ status: 'unused', planId: null, frozen: 0 }));
  await shop.expectClean();
});

test("a lost tool that turns up is audited as its holder's return", async () => {
  const shop = await startWithHeld(1);
  const { admin, storeroomId, worker, refusal } = shop;
  const input = { code: shop.codes[0], storeroomId, reason: 'wrongTake' } as const;
  expect(await refusal(losses.found, { ...input, code: 'nothing' })).toBe('tool.error.unknownCode');
  expect(await refusal(losses.found, input)).toBe('loss.error.notLost');
  await worker.call(losses.declare, shop.held);
  await admin.call(approvals.approve, { keys: await shop.openKeys() });
  const orgId = await shop.given.org();
  const outsider = await shop.given.user({ permissions: [losses.found.permission], dataScope: '3', orgId });
  expect(await outsider.attempt(losses.found, input)).toMatchObject({ code: 403 });

  expect(await shop.twice(losses.found, input)).toEqual(['accepted', 'loss.error.notLost']);
  expect(await shop.queue({ open: true })).toMatchObject([
    { kind: 'return', personId: worker.id, placeName: shop.storeroom.name },
  ]);
  await admin.call(approvals.pass, { keys: await shop.openKeys() });
  expect(await shop.latest()).toMatchObject({ toStatus: 'takenIncorrectly', charge: -1250, holderId: worker.id });
  await shop.expectClean();
});

test('a find from stock is audited even if its product is exempt, and refunds nobody', async () => {
  const shop = await startApprovalsShop({ product: { auditExempt: true } });
  const { admin, storeroomId } = shop;
  const key = await shop.loseFromSlot(1);
  await admin.call(approvals.approve, { keys: [key] });
  const [code] = (await admin.call(approvals.details, { key })).codes;

  await admin.call(losses.found, { code, storeroomId, reason: 'wrongTake' });
  expect(await shop.queue({ open: true })).toMatchObject([{ kind: 'return', personId: null }]);
  await admin.call(approvals.pass, { keys: await shop.openKeys() });
  expect(await shop.latest()).toMatchObject({ action: 'auditPass', charge: 0 });
  await shop.expectClean();
});
