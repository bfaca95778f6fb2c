import { sql } from 'kysely';
import { fills } from '@shared/stock/fills';
import { listing } from '@server/core/lists/listing';
import { slotInScope, slotsWithCabinet } from '../slots/slot-access';

const setAside = sql<number>`(select count(*) from tool where tool."planId" = plan.id and tool.status = 'prefill')`;

export const fillList = listing(fills.list, {
  query: ({ db, scope }, { slotId }) =>
    slotsWithCabinet(db)
      .innerJoin('fillPlan as plan', 'plan.slotId', 'slot.id')
      .innerJoin('product', 'product.id', 'plan.productId')
      .leftJoin('storeroom', 'storeroom.id', 'plan.storeroomId')
      .leftJoin('workOrder', 'workOrder.id', 'plan.workOrderId')
      .selectAll('plan')
      .select('workOrder.code as workOrderCode')
      .select(['slot.cabinetId', 'cabinet.name as cabinetName', 'slot.position', 'storeroom.name as storeroomName'])
      .select(['product.productName', 'product.specification', setAside.as('setAside')])
      .select(sql<number>`case when plan.status = 'open' then 1 else 0 end`.as('isOpen'))
      .select(sql<number>`case when plan.status = 'open' then plan.quantity - plan.loaded else 0 end`.as('awaited'))
      .where(slotInScope(scope))
      .$if(!!slotId, (query) => query.where('slot.id', '=', slotId ?? 0)),
  order: [
    ['isOpen', 'desc'],
    ['id', 'desc'],
  ],
});
