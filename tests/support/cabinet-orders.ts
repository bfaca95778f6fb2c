import { expect } from 'vitest';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { startShop } from './shop';

/** A cabinet with a stocked slot, a handover slot and two return slots, a storeroom, and two operators. */
export async function startOrderShop({ onHand = 6, product = {}, cabinet = {}, binding = {} } = {}) {
  const shop = await startShop();
  const { admin, given, db } = shop;
  const stock = await given.stockedSlot({ onHand, product, binding, cabinet: { returnX: 2, ...cabinet } });
  const { slotId, productId, takeSlots, returnSlots } = stock;
  const handOverSlotId = takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [handOverSlotId], purpose: 'handover', maxQty: 5, threshold: 0 });
  const [worker, giver] = [await given.user({ role: 'operator' }), await given.user({ role: 'operator' })];
  const storeroom = await given.storeroom();
  const heading = { name: 'Order', receiverId: worker.id };
  const read = (id: number) => admin.call(cabinetOrders.get, { id });

  return {
    ...shop,
    ...stock,
    worker,
    giver,
    storeroom,
    heading,
    handOverSlotId,
    returnSlotId: returnSlots[0].id,
    read,
    slot: (id = slotId) => db.selectFrom('slot').selectAll().where('id', '=', id).executeTakeFirstOrThrow(),
    tool: (code) => db.selectFrom('tool').selectAll().where('code', '=', code).executeTakeFirstOrThrow(),
    take: async (user, quantity = 1) =>
      (await admin.call(tools.take, { slotId, quantity, userId: user.id })).tools.map(({ code }) => code),

    replenish: async (quantity = 4, more = {}) =>
      (await admin.call(newOrders.replenish, { ...heading, lines: [{ slotId, quantity }], ...more })).orders[0],
    replace: (more = {}) => admin.call(newOrders.replace, { ...heading, newSlotId: slotId, ...more }),
    handOver: (quantity = 2, more = {}) =>
      admin.call(newOrders.handOver, {
        ...heading,
        holderId: giver.id,
        slotId: handOverSlotId,
        lines: [{ productId, quantity }],
        ...more,
      }),
    collect: (more = {}) =>
      admin.call(newOrders.collect, {
        ...heading,
        cabinetId: stock.cabinet.id,
        storeroomId: storeroom.id,
        lines: [{ slotId: returnSlots[0].id }],
        ...more,
      }),

    /** Accepts and starts an order, and gives what its first line's steps need. */
    async begin({ id }, receiver = worker) {
      await receiver.call(orderSteps.accept, { id });
      await receiver.call(orderSteps.start, { id });
      return { id, lineId: (await read(id)).lines[0].id };
    },

    async expectNothingClaimed() {
      const claimed = await db
        .selectFrom('tool')
        .select('code')
        .where((eb) => eb.or([eb('reservedFor', 'is not', null), eb('status', '=', 'prefill')]))
        .execute();
      const awaiting = await db
        .selectFrom('slot')
        .select('position')
        .where((eb) => eb.or([eb('planned', '>', 0), eb('reserved', '>', 0)]))
        .execute();
      const rooms = await db.selectFrom('slotReservation').selectAll().execute();
      expect([...claimed, ...awaiting, ...rooms]).toEqual([]);
    },
  };
}

export const refusalOf = (call: Promise<unknown>) =>
  call.then(
    () => 'not refused',
    ({ error }) => error,
  );
