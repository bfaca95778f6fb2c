import { sql } from 'kysely';
import { fills } from '@shared/stock/fills';
import { loading } from '@shared/stock/loading';
import { productNameColumns } from '@server/catalogue/products';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { binsOf } from '../ledger/bin-names';
import { slotInScope, slotsWithCabinet } from '../slots/slot-access';
import { addFills, dropFills, fillAwaited, fillSetAside } from './fills';
import { loadSlot, slotsWithRoom, supplyOf } from './load';

const fillList = listing(fills.list, {
  query: ({ db, scope }, { slotId }) =>
    slotsWithCabinet(db)
      .innerJoin('fillPlan as fill', 'fill.slotId', 'slot.id')
      .innerJoin('product', 'product.id', 'fill.productId')
      .leftJoin('storeroom', 'storeroom.id', 'fill.storeroomId')
      .leftJoin('workOrder', 'workOrder.id', 'fill.workOrderId')
      .selectAll('fill')
      .select('workOrder.code as workOrderCode')
      .select(['slot.cabinetId', 'cabinet.name as cabinetName', 'slot.position', 'storeroom.name as storeroomName'])
      .select([...productNameColumns, fillSetAside.as('setAside')])
      .select(sql<number>`case when fill.status = 'open' then 1 else 0 end`.as('isOpen'))
      .select(fillAwaited.as('awaited'))
      .select(
        sql<string>`case when fill.status = 'open' then ${binsOf('fill.storeroomId', 'fill.productId')} else '' end`.as(
          'bins',
        ),
      )
      .where(slotInScope(scope))
      .$if(!!slotId, (query) => query.where('slot.id', '=', slotId ?? 0)),
  narrow: true,
  natural: ['cabinetName', 'position'],
  order: ['isOpen desc', 'id desc'],
});

export const fillEndpoints = [
  write(loading.load, loadSlot),
  read(loading.supply, supplyOf),
  read(loading.targets, slotsWithRoom),
  ...fillList.endpoints(fills.export),
  write(fills.add, addFills),
  write(fills.drop, dropFills),
];
