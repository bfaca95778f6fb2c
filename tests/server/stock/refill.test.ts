import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { refill } from '@shared/crib/refill';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { day } from '@shared/core/time';
import { startStores } from '../../support/stores';
import { readSheet } from '../../support/sheets';

async function startRefill(options: Parameters<typeof startStores>[0]) {
  const shop = await startStores(options);
  // Days pass, so each call signs in afresh.
  const call = async (route, input = {}) => (await shop.as(shop.admin.id)).call(route, input);
  return {
    ...shop,
    call,
    take: (quantity: number) => call(tools.take, { slotId: shop.slotId, quantity }),
    proposal: async () => (await call(refill.list)).rows,
  };
}

test('a low slot is proposed what it lacks, and an open plan is subtracted rather than proposed again', async () => {
  const shop = await startRefill({ onHand: 2, stored: 12 });
  const { admin, slotId, proposal } = shop;

  expect(await proposal()).toMatchObject([
    { id: slotId, cause: 'low', maxQty: 20, onHand: 2, planned: 0, proposed: 18, inStores: 12, underway: false },
  ]);
  expect(await proposal()).toMatchObject([{ taken: 0, dailyUse: 0, daysLeft: null }]);
  expect(readSheet(await admin.download(refill.export)).rows).toMatchObject([{ Proposed: 18, Maximum: 20 }]);

  await shop.plan(10);
  expect(await proposal()).toMatchObject([{ planned: 10, proposed: 8, inStores: 2, underway: true }]);
  expect((await admin.call(refill.list, { underway: false })).total).toBe(0);

  await admin.call(loading.load, { slotId, quantity: 10 });
  expect(await proposal()).toEqual([]);
  await shop.take(5);
  await shop.take(5);
  expect(await proposal()).toMatchObject([{ proposed: 18 }]);
  await shop.plan();
  expect(await proposal()).toEqual([]);
});

test('a young slot is forecast from the days that it has had, and a voided take does not count', async () => {
  const shop = await startRefill({ onHand: 15 });
  shop.clock.advance(2.5 * day);
  await shop.take(5);
  await shop.take(2);
  expect(await shop.proposal()).toEqual([]);

  await shop.take(1);
  expect(await shop.proposal()).toMatchObject([
    { cause: 'forecast', onHand: 7, taken: 8, days: 3, dailyUse: 2.67, daysLeft: 2.6, proposed: 13 },
  ]);

  await shop.undo(await shop.latest('take'));
  expect(await shop.proposal()).toEqual([]);
});

test('an older slot is forecast from the last thirty days, however late in them the takes came', async () => {
  const shop = await startRefill({ onHand: 12 });
  await shop.take(4);
  shop.clock.advance(45 * day);
  await shop.take(5);
  expect(await shop.proposal()).toEqual([]);

  await shop.take(1);
  expect(await shop.proposal()).toMatchObject([{ cause: 'low', taken: 6, days: 30, dailyUse: 0.2, daysLeft: 10 }]);
});

test("empty slots come first; disabled ones and other workshops' are left out", async () => {
  const shop = await startRefill({ onHand: 1 });
  const { admin, slot, slotId, productId } = shop;
  const [, empty, disabled] = slot.takeSlots.map(({ id }) => id);
  await admin.call(slots.bind, { slotIds: [empty, disabled], productId, maxQty: 5, threshold: 0 });
  await admin.call(slots.changeStatus, { slotIds: [disabled], enabled: false });
  const orgId = await shop.given.org();
  const outsider = await shop.given.user({ permissions: ['cutter:refill:list'], dataScope: '3', orgId });

  expect(await shop.proposal()).toMatchObject([{ id: empty, cause: 'empty', daysLeft: 0 }, { id: slotId }]);
  expect((await outsider.call(refill.list)).total).toBe(0);
});
