import { sql, type Expression, type SqlBool } from 'kysely';
import { daysLate } from '@shared/production/figures';
import { productionOrderStatus } from '@shared/production/flow';
import { productionOrders } from '@shared/production/orders';
import { periodAt } from '@shared/plant/production-day';
import { formatDate } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { calendarOf } from '@server/plant/calendar';
import { goodParts, isDueSoon, isLate, progress, todayOf } from '../figures';
import { shortBy } from '../plan-done';
import { followedOrders, queues } from '../queues';
import { orderInScope, orderIsOpen } from '../order-access';

const asFlag = (test: Expression<SqlBool>) => sql<number>`case when ${test} then 1 else 0 end`;

const started = sql<number>`case when exists (
  select 1 from "orderStep" as step where step."orderId" = "productionOrder".id and step.good + step.scrap > 0
) then 1 else 0 end`;

function describedOrders(reading: Reading, { status }: { status?: number }) {
  return (status === productionOrderStatus.toPlan ? queues.toPlan(reading) : followedOrders(reading))
    .innerJoin('productionWorkOrder', 'productionWorkOrder.id', 'productionOrder.workOrderId')
    .innerJoin('org', 'org.id', 'productionOrder.orgId')
    .leftJoin('user', 'user.id', 'productionOrder.originatorId')
    .selectAll('productionOrder')
    .select(['part.name as partName', 'part.drawingNumber', 'part.revision', 'part.material'])
    .select(['productionWorkOrder.code as workOrderCode', 'org.name as orgName', 'user.nickName as originatorName'])
    .select([
      asFlag(orderInScope(reading.scope)).as('own'),
      asFlag(orderIsOpen()).as('open'),
      asFlag(isLate(reading)).as('late'),
      asFlag(isDueSoon(reading)).as('dueSoon'),
      asFlag(sql`${shortBy(reading.now)} > 0`).as('short'),
      shortBy(reading.now).as('shortBy'),
      goodParts.as('goodParts'),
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
  async (orders, reading) => {
    const calendar = await calendarOf(reading);
    return orders.map((order) => {
      const { status, dueDate, closedAt } = order;
      const until = closedAt === null ? todayOf(reading) : formatDate(closedAt, periodAt(calendar, closedAt).timeZone);
      return Object.assign(order, {
        daysLate: status === productionOrderStatus.cancelled ? 0 : daysLate(dueDate, until),
      });
    });
  },
);
