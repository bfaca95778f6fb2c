import { expect, test } from 'vitest';
import { movements } from '@shared/crib/movements';
import {
  isOpenOrder,
  cabinetOrderActions,
  cabinetOrderFlow,
  cabinetOrderStatuses,
  cabinetOrderTypes,
} from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { startOrderShop } from '../../support/cabinet-orders';

// Written out apart from the program's table: for each status, the way there, and what may be done in it.
const flags = 'flag clearFlag';
const open = `${flags} renewCode`;
const begun = `${open} terminate>terminated`;
const started = 'accept start';

const rows = (steps: string, own: Record<string, [string, string]>) => ({
  pending: ['', `${open} reassign accept>received cancel>cancelled`],
  received: ['accept', `${open} reassign>pending start>underway cancel>cancelled`],
  ...own,
  finished: [`${started} ${steps} finish`, `${flags} settle>settled`],
  settled: [`${started} ${steps} finish settle void`, 'clearFlag'],
  terminated: [`${started} terminate`, flags],
  cancelled: ['flag cancel', 'clearFlag'],
});

const expected = {
  replenish: rows('load', { underway: [started, `${begun} load finish>finished`] }),
  collect: rows('collect', { underway: [started, `${begun} collect finish>finished`] }),
  replace: rows('takeNew depositOld', {
    underway: [started, `${begun} takeNew>replacing`],
    replacing: [`${started} takeNew`, `${begun} depositOld>replaced`],
    replaced: [`${started} takeNew depositOld`, `${begun} finish>finished`],
  }),
  handOver: rows('deposit pickUp', {
    pending: ['', `${open} reassign accept>received deposit>handingOver cancel>cancelled`],
    received: ['accept', `${open} reassign>pending start>underway deposit>handingOver cancel>cancelled`],
    underway: [started, `${begun} deposit>handingOver`],
    handingOver: [`${started} deposit`, `${begun} reassign pickUp>handover`],
    handover: [`${started} deposit pickUp`, `${begun} finish>finished`],
  }),
};

const words = (text: string) => text.split(' ').filter(Boolean);

test('the four types together pass through all eleven statuses, and have no cells in one that they never reach', () => {
  expect(new Set(Object.values(expected).flatMap(Object.keys))).toEqual(new Set(cabinetOrderStatuses.values));
  expect(cabinetOrderStatuses.values).toHaveLength(11);
  for (const type of cabinetOrderTypes.values)
    for (const status of cabinetOrderStatuses.values.filter((one) => !(one in expected[type])))
      expect(cabinetOrderFlow[type][status], `${type} ${status}`).toEqual({});
});

test.for(cabinetOrderTypes.values)(
  'a %s order takes the steps in its table, refuses every other, and keeps nothing once closed',
  { timeout: 120_000 },
  async (type) => {
    const shop = await startOrderShop({
      onHand: 60,
      cabinet: { takeCapacity: 200, returnCapacity: 100 },
      binding: { maxQty: 200 },
    });
    const { admin, giver, worker, productId } = shop;
    const mine = { receiverId: admin.id };
    await shop.given.received(shop.storeroom.id, productId, 20);
    await admin.call(slots.bind, { slotIds: [shop.handOverSlotId], purpose: 'handover', maxQty: 50, threshold: 0 });

    async function create() {
      if (type === 'replenish') return shop.replenish(1, mine);
      await shop.take(type === 'replace' ? admin : giver);
      if (type === 'replace') return shop.replace(mine);
      if (type === 'handOver') return shop.handOver(1, mine);
      await giver.call(tools.return, { productId, quantity: 1, reason: 'scrap', slotId: shop.returnSlotId });
      return shop.collect(mine);
    }

    async function orderAfter(way: string) {
      const { id } = await create();
      const input = {
        id,
        lineId: (await shop.read(id)).lines[0].id,
        quantity: 1,
        reason: 'scrap',
        receiverId: worker.id,
      };
      for (const action of words(way)) {
        if (action !== 'void') await admin.call(orderSteps[action], input);
        else await admin.call(movements.void, { id: (await admin.call(movements.list)).rows[0].id, note: 'Typo' });
      }
      return input;
    }

    async function close(input, status) {
      const action = status === 'pending' || status === 'received' ? 'cancel' : 'terminate';
      if (isOpenOrder(status)) await admin.call(orderSteps[action], input);
      await shop.expectNothingClaimed();
    }

    for (const [status, [way, cells]] of Object.entries(expected[type])) {
      const allowed = new Map(words(cells).map((cell) => [cell.split('>')[0], cell.split('>')[1] ?? status]));
      let input = await orderAfter(way);
      const before = await shop.read(input.id);
      expect(before.status).toBe(status);
      for (const action of cabinetOrderActions.values.filter((one) => !allowed.has(one)))
        expect((await admin.attempt(orderSteps[action], input)).error, `${status} ${action}`).toBe(
          'workOrder.error.wrongStatus',
        );
      expect(await shop.read(input.id)).toEqual(before);

      let now = status;
      for (const [action, next] of allowed) {
        input ??= await orderAfter(way);
        now = (await admin.call(orderSteps[action], input)).status;
        expect(now, `${status} ${action}`).toBe(next);
        if (next === status && action !== 'reassign') continue;
        await close(input, now);
        input = undefined;
      }
      if (input) await close(input, now);
    }
  },
);
