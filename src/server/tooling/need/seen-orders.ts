import { productionOrders } from '@shared/production/orders';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { orderIsOpen } from '@server/production/order-access';
import { followedOrders } from '@server/production/queues';
import { routeScope } from '@server/system/access/data-scope';

/** The ids of the open orders that the caller may open, whichever route they have called. */
export async function ordersSeen({ db, actor }: Reading) {
  const route = productionOrders.get;
  if (!can(actor, route.permission)) return new Set<number>();
  const orders = followedOrders({ db, scope: await routeScope(db, actor, route) });
  return new Set((await orders.select('productionOrder.id').where(orderIsOpen()).execute()).map(({ id }) => id));
}
