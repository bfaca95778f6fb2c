// The four queues of waiting work. Each list, its badge and the boards start from the same query, so they agree.
import { sql, type AliasableExpression, type AliasedExpression } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import { reminderCategories, reminderTotals } from '@shared/production/reminders';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { scopeFor } from '@server/system/access/data-scope';
import { orderFollowed, orderInScope } from './order-access';

type ScopedDb = Pick<Reading, 'db' | 'scope'>;

export const visiblePartRequests = ({ db, scope }: ScopedDb) =>
  db
    .selectFrom('productionWorkOrder')
    .innerJoin('part', 'part.id', 'productionWorkOrder.partId')
    .where((eb) => scope.filter(eb.ref('productionWorkOrder.orgId'), eb.ref('productionWorkOrder.originatorId')));

const everyOrder = ({ db }: ScopedDb) =>
  db.selectFrom('productionOrder').innerJoin('part', 'part.id', 'productionOrder.partId');

/** The orders that the caller can act on. Only these make work for them, and so fill their queues. */
export const visibleOrders = (reading: ScopedDb) => everyOrder(reading).where(orderInScope(reading.scope));

/** Those, and others' orders on the caller's machines. */
export const followedOrders = (reading: ScopedDb) => everyOrder(reading).where(orderFollowed(reading.scope));

export const lotsOf = (orders: ReturnType<typeof everyOrder>) =>
  orders.innerJoin('lot', 'lot.orderId', 'productionOrder.id').where('lot.reported', '>', 0);

export const visibleLots = (reading: ScopedDb) => lotsOf(visibleOrders(reading));

export const queues = {
  toAccept: (reading: ScopedDb) => visiblePartRequests(reading).where('productionWorkOrder.status', '=', 'waiting'),
  toPlan: (reading: ScopedDb) =>
    visibleOrders(reading).where('productionOrder.status', '=', productionOrderStatus.toPlan),
  toInspect: (reading: ScopedDb) => visibleLots(reading).where((eb) => eb('lot.awaiting', '>', eb.lit(0))),
  toStockIn: (reading: ScopedDb) => visibleLots(reading).whereRef('lot.accepted', '>', 'lot.stocked'),
};

export async function queueLength(name: keyof typeof queues, reading: ScopedDb) {
  const query: { select(one: AliasedExpression<unknown, 'one'>): AliasableExpression<unknown> } = queues[name](reading);
  const { rows } = await sql<{
    total: number;
  }>`select count(*) as total from ${query.select(sql`1`.as('one')).as('queue')}`.execute(reading.db);
  return rows[0]?.total ?? 0;
}

/** Each total is counted in the scope of the permission that opens its list. Without that permission it is 0. */
export const reminderEndpoint = read(reminderTotals, async ({ db, actor }) => {
  const totals = { djdQty: 0, djhQty: 0, dzjQty: 0, drkQty: 0 };
  for (const { name, field, permission } of reminderCategories)
    if (can(actor, permission))
      totals[field] = await queueLength(name, { db, scope: await scopeFor(db, actor, permission) });
  return totals;
});
