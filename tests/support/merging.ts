import { expect } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { stockCheck } from '@shared/stock/stock-check';
import { startShop } from './shop';

/** One end mill entered twice: A at 100 and B at 80. Each has five in a slot of its own and five in the one storeroom. */
export async function startTwins(at?: string) {
  const shop = await startShop({ at });
  const { given, clock } = shop;
  const a = await given.stockedSlot({ product: { productName: 'Mill', materialCode: 'A-1', price: 100 } });
  const b = await given.stockedSlot({ product: { productName: 'Cutter', materialCode: 'B-1', price: 80 } });
  const { id: storeroomId } = await given.storeroom();
  for (const { productId } of [a, b])
    await given.received(storeroomId, productId, 5, productId === a.productId ? 10_000 : 8000);
  const [worker, attendant] = [await given.user({ role: 'operator' }), await given.user({ role: 'admin' })];

  /** Its calls outlast any jump of the clock. */
  const client = (id: number) => ({
    call: (async (route, input) => (await shop.as(id)).call(route, input)) as typeof shop.admin.call,
    attempt: async (route, input) => (await shop.as(id)).attempt(route, input),
  });
  const [admin, counter] = [client(shop.admin.id), client(attendant.id)];
  const pair = { fromId: b.productId, intoId: a.productId };

  async function merge(input = pair) {
    clock.advance(1000);
    await admin.call(merging.merge, input);
    clock.advance(1000);
  }

  /** Counts the storeroom's piles of these products, and has the differences approved. */
  async function count(figures: Record<number, number>) {
    clock.advance(60_000);
    const { id } = await counter.call(counts.start, { storeroomId });
    for (const line of await counter.call(counts.sheet, { id }))
      if (line.productId in figures)
        await counter.call(counts.enter, { id: line.id, counted: figures[line.productId] });
    await counter.call(counts.submit, { id });
    const keys = (await admin.call(approvals.list, { open: true })).rows.map(({ key }) => key);
    if (keys.length > 0) await admin.call(approvals.approve, { keys });
  }

  return {
    ...shop,
    shop,
    admin,
    counter,
    worker,
    a,
    b,
    pair,
    storeroomId,
    merge,
    count,
    take: ({ slotId }: { slotId: number }, quantity: number, more = {}) =>
      admin.call(tools.take, { slotId, quantity, userId: worker.id, ...more }),
    issue: (productId: number, quantity: number, more = {}) =>
      admin.call(tools.issue, { storeroomId, productId, quantity, userId: worker.id, ...more }),
    latest: async () => (await admin.call(movements.list, {})).rows[0],
    inStoreroom: async () =>
      (
        await shop.db
          .selectFrom('tool')
          .select('id')
          .where('place', '=', 'storeroom')
          .where('status', '=', 'unused')
          .execute()
      ).length,
    expectClean: async () => expect((await admin.call(stockCheck, {})).differences).toEqual([]),
  };
}
