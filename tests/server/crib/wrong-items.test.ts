import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { returns, wrongItems } from '@shared/crib/returns';
import { tools } from '@shared/crib/tools';
import { voidMovement } from '@server/crib/ledger';
import { dropFill, addFill } from '@server/stock/fills/fills';
import { startReturnsShop } from '../../support/returns';

/** An empty slot for four, whose whole room is planned and set aside. */
async function withPlan() {
  const shop = await startReturnsShop({ onHand: 0, binding: { maxQty: 4 } });
  const { given, act, slotId, productId, storeroomId } = shop;
  await given.received(storeroomId, productId, 4);
  return { ...shop, plan: await act((work) => addFill(work, { slotId, quantity: 4, storeroomId })) };
}

test('a wrong item blocks its slot and names who took from it since that load, until it is put back', async () => {
  const shop = await startReturnsShop({ onHand: 4 });
  const { admin, given, act, worker, slotId, read, latest, returned, returnedPiles, cameBack } = shop;
  await admin.call(tools.take, { slotId, quantity: 1 });
  const load = await admin.call(loading.load, { slotId, quantity: 5 });
  await worker.call(tools.take, { slotId, quantity: 2 });
  const careful = await given.user({ role: 'operator' });
  await cameBack('wrongTake', 1, { by: careful });
  await admin.call(tools.take, { slotId, quantity: 1 });
  const { id } = await latest();
  await act((work) => voidMovement(work, { id, note: 'Slip' }));

  const report = await worker.call(wrongItems.report, { slotId, quantity: 2, note: 'D8, not D10' });

  expect(load.tools.map(({ code }) => code)).toEqual(expect.arrayContaining(report.tools.map(({ code }) => code)));
  expect(report.takers).toMatchObject([
    { holderName: careful.userName, quantity: 1, stillOut: 0 },
    { holderName: worker.userName, quantity: 2, stillOut: 2 },
  ]);
  expect(await admin.call(wrongItems.takers, { id: slotId })).toEqual(report.takers);
  expect(await read()).toMatchObject({ state: 'blocked', onHand: 3, held: 5 });
  const blocked = { error: 'slot.error.blocked' };
  expect(await worker.attempt(tools.take, { slotId, quantity: 1 })).toMatchObject(blocked);
  const wrongTake = await returnedPiles({ nextStep: 'putBack' });
  expect(await admin.attempt(returns.putBack, { piles: wrongTake, slotId })).toMatchObject(blocked);

  const [row] = await returned({ nextStep: 'resolve' });
  expect(await admin.call(returns.suitableSlots, { toolId: row.id })).toMatchObject([{ id: slotId, own: true }]);
  await admin.call(returns.putBack, { piles: await returnedPiles({ nextStep: 'resolve' }), slotId });
  expect(await read()).toMatchObject({ state: 'normal', onHand: 5, held: 5 });
  expect(await admin.call(wrongItems.takers, { id: slotId })).toEqual([]);
});

test('a report is refused for more than is there, without codes for marked pieces, and from another workshop', async () => {
  const { admin, given, slotId, codes, takeSlots, read } = await startReturnsShop({
    onHand: 3,
    product: { marked: true },
  });
  const refusal = async (input) => (await admin.attempt(wrongItems.report, { slotId, quantity: 1, ...input })).error;
  expect(await refusal({ quantity: 4 })).toBe('returns.error.fewerThere');
  expect(await refusal({})).toBe('returns.error.needsCodes');
  expect(await refusal({ codes: ['nothing'] })).toBe('tool.error.notInSlot');
  expect(await refusal({ source: 'prefill' })).toBe('returns.error.nothingSetAside');
  expect(await refusal({ slotId: takeSlots[1].id })).toBe('slot.error.unbound');
  expect(await read()).toMatchObject({ state: 'normal' });

  const far = await given.stockedSlot({ cabinet: { orgId: await given.org() } });
  const outsider = await given.user({
    orgId: await given.org(),
    dataScope: '3',
    permissions: ['cutter:tool:reportWrong'],
  });
  expect(await outsider.attempt(wrongItems.report, { slotId: far.slotId, quantity: 1 })).toMatchObject({ code: 403 });
  expect(await outsider.attempt(wrongItems.takers, { id: far.slotId })).toMatchObject({ code: 403 });

  const report = await admin.call(wrongItems.report, { slotId, quantity: 1, codes: [codes[0]] });
  expect(report.tools).toEqual([{ code: codes[0], status: 'replenishmentMistake' }]);
});

test('a prefill that turns out right goes into its own slot on the plan, which can then be finished', async () => {
  const { admin, slotId, storeroomId, read, returnedPiles, expectVoidable } = await withPlan();
  const report = () => admin.call(wrongItems.report, { slotId, source: 'prefill', quantity: 3 });
  await expectVoidable(report);
  expect((await report()).takers).toEqual([]);
  expect(await read()).toMatchObject({ state: 'blocked', planned: 4 });

  const putBack = async () => admin.call(returns.putBack, { piles: await returnedPiles(), slotId });
  await expectVoidable(putBack);
  await putBack();
  expect(await read()).toMatchObject({ state: 'normal', onHand: 3, planned: 1 });
  await admin.call(loading.load, { slotId, storeroomId, quantity: 1 });
  expect(await read()).toMatchObject({ onHand: 4, planned: 0 });
});

test('a plan outlives a wrong prefill that is put back in the storeroom or sent back, and can be dropped meanwhile', async () => {
  const { admin, given, act, plan, slotId, storeroomId, read, returnedPiles } = await withPlan();
  const report = () => admin.call(wrongItems.report, { slotId, source: 'prefill', quantity: 1 });

  await report();
  await admin.call(returns.putBack, { piles: await returnedPiles(), storeroomId });
  const [{ code }] = (await report()).tools;
  await given.moved([code], { action: 'sendBack', to: { status: 'sentBack', place: 'gone', placeId: null } });
  await admin.call(loading.load, { slotId, storeroomId, quantity: 1 });
  expect(await read()).toMatchObject({ onHand: 1, planned: 3 });

  await report();
  await act((work) => dropFill(work, plan.id));
  expect(await read()).toMatchObject({ state: 'blocked', planned: 0 });
  await admin.call(returns.putBack, { piles: await returnedPiles(), slotId });
  expect(await read()).toMatchObject({ state: 'low', onHand: 2, planned: 0 });
});

test('voiding a report lifts the block, and voiding its putting back brings it back', async () => {
  const { admin, slotId, storeroomId, returnedPiles, expectVoidable } = await startReturnsShop();
  const report = () => admin.call(wrongItems.report, { slotId, quantity: 4 });
  await expectVoidable(report);
  await report();
  const piles = await returnedPiles();
  await expectVoidable(() => admin.call(returns.putBack, { piles, slotId }));
  await expectVoidable(() => admin.call(returns.putBack, { piles, storeroomId }));
});
