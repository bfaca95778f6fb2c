import { sql } from 'kysely';
import { dueSoonDays, orderStatus } from '@shared/production/flow';
import { productionOrders } from '@shared/production/orders';
import { dateFormat, wallClock } from '@shared/time';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { queues, visibleOrders } from '../queues';
import { daysPast } from './lateness';
import { orderIsOpen } from './order-access';

/** No operation has more good pieces than the one before, so the years of full orders need no look at their operations. */
const progress = sql<number>`case when "productionOrder".reported >= "productionOrder".quantity then 100 else (
  select 100 * sum(case when step.good < "productionOrder".quantity then step.good else "productionOrder".quantity end)
    / (count(*) * "productionOrder".quantity)
  from "orderStep" as step where step."orderId" = "productionOrder".id) end`;

const started = sql<number>`case when exists (
  select 1 from "orderStep" as step where step."orderId" = "productionOrder".id and step.good + step.scrap > 0
) then 1 else 0 end`;

function describedOrders(reading: Reading, { status }: { status?: number }) {
  const inDays = (days: number) =>
    wallClock(reading.now, reading.settings.timeZone).add(days, 'day').format(dateFormat);
  const [today, soon] = [inDays(0), inDays(dueSoonDays)];
  return (status === orderStatus.toPlan ? queues.toPlan(reading) : visibleOrders(reading))
    .innerJoin('productionWorkOrder', 'productionWorkOrder.id', 'productionOrder.workOrderId')
    .innerJoin('org', 'org.id', 'productionOrder.orgId')
    .leftJoin('user', 'user.id', 'productionOrder.originatorId')
    .selectAll('productionOrder')
    .select(['part.name as partName', 'part.drawingNumber', 'part.revision', 'part.material'])
    .select(['productionWorkOrder.code as workOrderCode', 'org.name as orgName', 'user.nickName as originatorName'])
    .select([
      sql<number>`case when ${orderIsOpen()} then 1 else 0 end`.as('open'),
      sql<number>`case when ${orderIsOpen()} and "productionOrder"."dueDate" < ${today} then 1 else 0 end`.as('late'),
      sql<number>`case when ${orderIsOpen()} and "productionOrder"."dueDate" between ${today} and ${soon} then 1 else 0 end`.as(
        'dueSoon',
      ),
      started.as('started'),
      progress.as('progress'),
    ]);
}

/** Open orders come first, the most pressing on top, and then the others from the latest closed. */
export const orderRows = listing(
  productionOrders.list,
  {
    query: describedOrders,
    order: [
      ['open', 'desc'],
      ['closedAt', 'desc'],
      ['dueDate', 'asc'],
      ['id', 'asc'],
    ],
  },
  async (orders, reading) =>
    orders.map((order) => {
      const { status, dueDate, closedAt } = order;
      const daysLate = status === orderStatus.cancelled ? 0 : daysPast(dueDate, closedAt ?? reading.now, reading);
      return Object.assign(order, { daysLate });
    }),
);
