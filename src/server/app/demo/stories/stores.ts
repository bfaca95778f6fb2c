import { products } from '@shared/catalogue/products';
import { formatDate, hour, minute } from '@shared/core/time';
import { newOrders } from '@shared/crib/new-orders';
import { tools } from '@shared/crib/tools';
import { purchaseOrders } from '@shared/purchasing/orders';
import { loading } from '@shared/stock/loading';
import { stores } from '@shared/stock/stores';
import { batches, findRow } from '@server/core/db/rows';
import { slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow, slotAvailable, slotRoom } from '@server/stock/slots/slot-figures';
import { placeInBins } from '@server/stock/stores/bins';
import type { DemoSlot } from '../cabinets';
import type { DemoProduct } from '../catalogue';
import { daysAgo, everyFewDays, type Stage } from '../stage';
import type { Story } from '../timeline';
import { carryOut, type DemoOrder } from './carry-out';
import { jobOf, machinist } from './loans';

interface Fill {
  slotId: number;
  productId: number;
  quantity: number;
}

/** Racks of four shelves with twelve bins each. Inserts share a bin by twos, and the first product overflows. */
function binsFor(stocked: readonly DemoProduct[]) {
  let place = -1;
  const placements = stocked.map(({ id: productId, consumable }, index) => {
    if (!consumable || index % 2 === 0) place += 1;
    const rack = 'ABCDEF'.charAt(Math.floor(place / 48));
    return { productId, bin: `${rack}-${(Math.floor(place / 12) % 4) + 1}-${(place % 12) + 1}` };
  });
  return [...placements, ...stocked.slice(0, 1).map(({ id: productId }) => ({ productId, bin: 'G-1-1' }))];
}

/** What the factory had on the day it began to keep the ledger. */
export async function* goLive(stage: Stage): Story {
  const { call, accounts, stock, personal, storeId } = stage;
  const opening = { status: 'unused', note: '上线盘点' } as const;
  yield stage.now();
  for (const { id: slotId, product, maxQty } of [...stock, ...personal]) {
    const lines = [{ productId: product.id, quantity: maxQty }];
    await call(accounts.storekeeper, stores.opening, { ...opening, slotId, lines });
  }
  const spares = stock
    .filter((_, index) => index % 2 === 1)
    .map(({ product, maxQty }) => ({ productId: product.id, quantity: Math.ceil(maxQty / 3) }));
  for (const lines of batches(spares, 50))
    await call(accounts.storekeeper, stores.opening, { ...opening, storeroomId: storeId, lines });
  await placeInBins(stage.workOf(accounts.storekeeper), storeId, binsFor(stock.map(({ product }) => product)));
}

/** Has the suppliers deliver, in whole packs, what the main store lacks for some fills. */
export async function buyFor({ call, accounts, present, storeId, now }: Stage, fills: readonly Fill[]) {
  const byProduct = Map.groupBy(fills, ({ productId }) => productId);
  const stocks = await present.tx
    .selectFrom('product')
    .select(['id', 'packSize'])
    .select((eb) =>
      eb
        .selectFrom('tool')
        .select(eb.fn.countAll<number>().as('stored'))
        .whereRef('productId', '=', 'product.id')
        .where('place', '=', 'storeroom')
        .where('placeId', '=', storeId)
        .where('status', 'in', ['unused', 'repaired'])
        .as('stored'),
    )
    .where('id', 'in', [...byProduct.keys()])
    .orderBy('id')
    .execute();
  const batch = formatDate(now(), present.settings.timeZone).replaceAll('-', '');
  const lines = stocks.flatMap(({ id, packSize, stored }) => {
    const lacking = (byProduct.get(id) ?? []).reduce((total, { quantity }) => total + quantity, 0) - (stored ?? 0);
    return lacking > 0 ? [{ productId: id, quantity: Math.ceil(lacking / packSize) * packSize, batch }] : [];
  });
  const receipt = { storeroomId: storeId, note: `SH${batch}`, lines };
  if (lines.length > 0) await call(accounts.storekeeper, stores.receive, receipt);
}

export async function orderFills({ call, accounts, storeId }: Stage, name: string, lines: Fill[]) {
  const receiver = accounts.storekeeper;
  const form = { name, lines, receiverId: receiver.id, storeroomId: storeId };
  const { orders } = await call(accounts.attendant, newOrders.replenish, form);
  return orders.map(({ id }): DemoOrder => ({ id, type: 'replenish', receiver }));
}

/** A slot that has run out between two rounds is filled at once, unless a fill is on its way. */
export async function* makeSureOf(stage: Stage, { id, product }: DemoSlot, quantity: number): Story {
  for (;;) {
    const { available, room, planned } = await slotsWithCabinet(stage.present.tx)
      .select([slotAvailable.as('available'), slotRoom.as('room'), 'slot.planned'])
      .where('slot.id', '=', id)
      .executeTakeFirstOrThrow();
    if (available >= quantity) return;
    if (planned > 0) {
      yield stage.after(20 * minute);
      continue;
    }
    const fill = { slotId: id, productId: product.id, quantity: room };
    await buyFor(stage, [fill]);
    await stage.call(stage.accounts.storekeeper, loading.load, { ...fill, storeroomId: stage.storeId });
  }
}

/** Their refills are still under way when the history ends. */
export const slotsLeftLow = ({ storySlots }: Stage) =>
  (['orderPending', 'orderUnderway', 'orderShort', 'orderCancelled', 'planned'] as const).map(
    (name) => storySlots[name],
  );

/** The storekeeper's round. The last one is some days ago, so that slots have run low since. */
export async function* keepSlotsFilled(stage: Stage): Story {
  const { call, accounts, present, storeId } = stage;
  for (const days of everyFewDays(6, 4)) {
    yield daysAgo(stage, days, 8);
    const low = await slotsWithCabinet(present.tx)
      .select(['slot.id as slotId', 'productId', slotRoom.as('quantity')])
      .where(isLow)
      .where(
        'slot.id',
        'not in',
        slotsLeftLow(stage).map(({ id }) => id),
      )
      .$narrowType<{ productId: number }>()
      .orderBy('slot.id')
      .execute();
    if (low.length === 0) continue;
    await buyFor(stage, low);
    // In the first weeks slots were filled without a cabinet order.
    if (days > 45) {
      for (const fill of low) await call(accounts.storekeeper, loading.load, { ...fill, storeroomId: storeId });
    } else {
      for (const order of await orderFills(stage, '例行补货', low)) yield* carryOut(stage, order);
    }
  }
}

/** Turning inserts cost 8% more from one day on. The pieces in stock keep what they cost. */
export async function* raisePrices(stage: Stage): Story {
  yield daysAgo(stage, 44, 14);
  for (const { id, form } of stage.stock.map(({ product }) => product)) {
    if (form.productName !== '车刀片') continue;
    const price = Math.round(form.price * 10.8) / 10;
    await stage.call(stage.accounts.supervisor, products.edit, { ...form, id, price });
  }
}

/** A faulty delivery that goes back, transfers, and takes and returns over the counter. */
export async function* moveStock(stage: Stage): Story {
  const { call, storeId, backRoomId } = stage;
  const { storekeeper, attendant, supervisor } = stage.accounts;
  const { sentBack, transferred } = stage.storySlots;
  const stored = { status: 'unused', place: 'storeroom', placeId: storeId } as const;

  yield daysAgo(stage, 31, 10);
  const lines = [{ productId: sentBack.product.id, quantity: 10, batch: 'JG-0417' }];
  const supplierId = (await findRow(stage.present.tx, 'product', sentBack.product.id))?.supplierId ?? 0;
  const { id: purchaseOrderId } = await call(supervisor, purchaseOrders.add, { supplierId, lines });
  yield daysAgo(stage, 26, 14);
  const delivered = await call(storekeeper, stores.receive, { storeroomId: storeId, purchaseOrderId, lines });
  yield stage.after(20 * hour);
  const codes = delivered.tools.slice(-4).map(({ code }) => code);
  const piles = [{ ...stored, productId: sentBack.product.id, quantity: 4, codes }];
  await call(storekeeper, stores.sendBack, { piles, reason: '来料检验：螺纹中径超差' });

  const productId = transferred.product.id;
  yield daysAgo(stage, 19, 15);
  const surplus = { fromSlotId: transferred.id, quantity: 4, note: '用量少，调回总库' };
  await call(storekeeper, stores.transferFromSlot, { ...surplus, storeroomId: storeId });
  yield daysAgo(stage, 8, 9);
  const [first, relief] = [machinist(stage, transferred, 9), machinist(stage, transferred, 8)];
  const one = { productId, quantity: 1 };
  await call(attendant, tools.issue, {
    ...one,
    quantity: 2,
    userId: first.id,
    storeroomId: storeId,
    ...jobOf(stage, first),
  });
  yield stage.after(15 * minute);
  await call(attendant, tools.return, { ...one, userId: first.id, reason: 'wrongTake', audit: true });
  yield stage.after(7 * hour);
  const held = { status: 'inUse', place: 'person', placeId: first.id } as const;
  await call(attendant, tools.handOver, { ...one, ...held, userId: relief.id });
  yield daysAgo(stage, 7, 8);
  await call(attendant, tools.return, { ...one, userId: relief.id, reason: 'changeLine', audit: true });
  yield daysAgo(stage, 6, 10);
  const spare = { piles: [{ ...stored, productId, quantity: 2 }], note: '夜班备用' };
  await call(storekeeper, stores.transfer, { ...spare, storeroomId: backRoomId });
  yield daysAgo(stage, 2, 21);
  const person = machinist(stage, transferred, 9);
  const issue = { productId, quantity: 1, userId: person.id, ...jobOf(stage, person) };
  await call(attendant, tools.issue, { ...issue, storeroomId: backRoomId });
}
