// The records are looked up at each call, since a visitor may have finished or emptied yesterday's.
import { tryThis } from '@shared/app/try-this';
import { products } from '@shared/catalogue/products';
import type { Access } from '@shared/core/api/route';
import { tools } from '@shared/crib/tools';
import { productionOrderStatus } from '@shared/production/flow';
import { productionOrders } from '@shared/production/orders';
import { demoAccounts } from '@shared/system/demo';
import { trace } from '@shared/tooling/trace';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { readMeta } from '@server/core/db/meta';
import { read } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { isLate, todayOf } from '@server/production/figures';
import { forecastOf } from '@server/production/forecast/forecast';
import { daysLateAt } from '@server/production/forecast/shop';
import { followedOrders, visibleLots } from '@server/production/queues';
import { slotCode } from '@server/stock/scan-codes';
import { slotInScope } from '@server/stock/slots/slot-access';
import { scopeFor } from '@server/system/access/data-scope';
import { storyProducts } from './cabinets';
import { everydaySlots, spare } from './everyday-slots';

async function toolToTake({ db, actor, scope }: Reading) {
  const reground = db.selectFrom('tool').where('place', '=', 'slot').where('condition', '!=', 'new');
  const slot = await everydaySlots(db)
    .select([slotCode.as('code'), 'cabinet.orgId'])
    .where((eb) => eb.or([slotInScope(scope), eb('cabinet.orgId', '=', actor.orgId)]))
    .where(spare, '>', 0)
    // With new and reground pieces in one slot, the counter would ask which.
    .where('slot.id', 'not in', reground.select('placeId'))
    .orderBy('slot.id')
    .executeTakeFirst();
  if (!slot) return undefined;
  if (!can(actor, 'cutter:tool:onBehalf')) return { badge: null, slot: slot.code };
  const machinist = await db
    .selectFrom('user')
    .select('badge')
    .where((eb) => eb.and({ orgId: slot.orgId, enabled: 1 }))
    .where('userName', 'not in', demoAccounts)
    .where('badge', '!=', '')
    .orderBy('id')
    .executeTakeFirst();
  return machinist && { badge: machinist.badge, slot: slot.code };
}

/** Its story leaves pieces in a slot, in people's hands and on their way back. */
const endMill = ({ db }: Reading) =>
  db
    .selectFrom('product')
    .select(['id', 'productName as name'])
    .where((eb) => eb.and({ specification: storyProducts.replaced, enabled: 1 }))
    .orderBy('id')
    .executeTakeFirst();

/** The one underway that is predicted to miss its date by most. Once all are mended, the one that is due first. */
async function pressingOrder(reading: Reading) {
  const forecast = await forecastOf(reading);
  const orders = await followedOrders(reading)
    .select(['productionOrder.id', 'productionOrder.code', 'productionOrder.dueDate'])
    .where('productionOrder.status', '=', productionOrderStatus.underway)
    .orderBy(isLate(reading))
    .orderBy('productionOrder.dueDate')
    .orderBy('productionOrder.id')
    .execute();
  function daysOver({ id, dueDate }: (typeof orders)[number]) {
    const predicted = forecast.orders.get(id);
    return predicted && dueDate >= todayOf(reading)
      ? daysLateAt(forecast.draft.shop, predicted.order, predicted.finishAt)
      : 0;
  }
  return orders.toSorted((a, b) => daysOver(b) - daysOver(a))[0];
}

/** The latest that went to a customer, of an order for which tools were taken. */
async function shippedLot(reading: Reading) {
  const lot = await visibleLots(reading)
    .select('lot.code')
    .where('lot.shipped', '>', 0)
    .where('lot.orderId', 'in', reading.db.selectFrom('movement').select('orderId').where('action', '=', 'take'))
    .orderBy('lot.id', 'desc')
    .executeTakeFirst();
  return lot?.code;
}

export const tryThisEndpoint = read(tryThis, async (reading) => {
  const { db, actor } = reading;
  if ((await readMeta(db, 'kind')) !== 'demo') throw new Refusal('link.error.notADemo');
  async function under<Found>(permission: Access, find: (scoped: Reading) => Promise<Found | undefined>) {
    if (!can(actor, permission)) return null;
    return (await find({ ...reading, scope: await scopeFor(db, actor, permission) })) ?? null;
  }
  return {
    take: await under(tools.take.permission, toolToTake),
    product: await under(products.list.permission, endMill),
    order: await under(productionOrders.list.permission, pressingOrder),
    lot: await under(trace.lot.permission, shippedLot),
  };
});
