import { expect } from 'vitest';
import { fills } from '@shared/stock/fills';
import { stockCheck } from '@shared/stock/stock-check';
import { stores } from '@shared/stock/stores';
import { voidMovement } from '@server/crib/ledger';
import { startShop } from './shop';

/** A slot for 20 that holds `onHand`, and a storeroom with `stored` of its product. */
export async function startStores({ onHand = 5, stored = 0, product = {}, binding = {} } = {}) {
  const shop = await startShop();
  const { admin, given, db } = shop;
  const slot = await given.stockedSlot({ onHand, product, binding });
  const { slotId, productId } = slot;
  const { id: storeroomId } = await given.storeroom();
  const storedCodes = stored > 0 ? await given.received(storeroomId, productId, stored) : [];

  const latest = (action) =>
    db.selectFrom('movement').selectAll().where('action', '=', action).orderBy('id', 'desc').executeTakeFirstOrThrow();

  /** Pieces by status. */
  async function inStoreroom(placeId = storeroomId) {
    const counts: Record<string, number> = {};
    for (const { status, quantity } of (await admin.call(stores.list, { placeId })).rows)
      counts[status] = (counts[status] ?? 0) + quantity;
    return counts;
  }

  return {
    ...shop,
    slot,
    slotId,
    productId,
    storeroomId,
    storedCodes,
    latest,
    inStoreroom,
    storedPile: (quantity: number, more = {}) =>
      ({ productId, status: 'unused', place: 'storeroom', placeId: storeroomId, quantity, ...more }) as const,
    plan: async (quantity?: number, more = {}) =>
      (await admin.call(fills.add, { slotIds: [slotId], quantity, ...more })).ids[0],
    planRow: async (id: number) => (await admin.call(fills.list)).rows.find((row) => row.id === id),
    undo: (movement: { id: number }) => shop.act((work) => voidMovement(work, { id: movement.id, note: 'Mistake' })),
    refusal: async (route, input, client = admin) => (await client.attempt(route, input)).error,
    expectClean: async () => expect((await admin.call(stockCheck)).differences).toEqual([]),
  };
}
