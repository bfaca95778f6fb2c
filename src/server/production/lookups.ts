import { sql } from 'kysely';
import { productionOrderStatus, productionOrderStatuses } from '@shared/production/flow';
import { productionLookups } from '@shared/production/lookups';
import type { Reading } from '@server/core/context';
import { listed } from '@server/core/lists/filters';
import { serveOptions } from '@server/core/lists/options';
import { defectEntries, defectLabel } from './lots/lot-rows';
import { orderIsOpen } from './order-access';
import { followedOrders, visibleOrders } from './queues';

const asOptions = (orders: ReturnType<typeof visibleOrders>) =>
  orders
    .select(['productionOrder.id as value', 'productionOrder.code as label'])
    .select(sql<string>`part.initials || ' ' || part."drawingNumber"`.as('terms'))
    .select(sql<number>`case when ${orderIsOpen()} then 1 else 0 end`.as('enabled'));

export const partOptions = ({ db }: Reading) =>
  db
    .selectFrom('part')
    .select(['id as value', 'name as label', 'initials as terms', 'enabled'])
    .select(sql<string>`trim("drawingNumber" || ' ' || revision)`.as('hint'));

export const productionLookupEndpoints = [
  serveOptions(productionLookups.parts, partOptions),
  serveOptions(productionLookups.defects, (reading) =>
    defectEntries(reading)
      .select(['dictEntry.id as value', 'dictEntry.value as terms', 'dictEntry.enabled', sql<string>`''`.as('hint')])
      .select(defectLabel(reading).as('label')),
  ),
  serveOptions(
    productionLookups.orders,
    (reading) => asOptions(followedOrders(reading)).select('part.name as hint'),
    () => [listed('label')],
  ),
  serveOptions(
    productionLookups.ordersToPlan,
    (reading) => {
      const waits = sql`"productionOrder".status = ${sql.lit(productionOrderStatus.toPlan)}`;
      const remark = ` · ${reading.t(productionOrderStatuses.label(`${productionOrderStatus.toPlan}`))}`;
      return asOptions(visibleOrders(reading))
        .select(sql<string>`part.name || case when ${waits} then ${remark} else '' end`.as('hint'))
        .select(['productionOrder.dueDate', sql<number>`case when ${waits} then 0 else 1 end`.as('planned')]);
    },
    () => [listed('planned'), listed('dueDate')],
  ),
];
