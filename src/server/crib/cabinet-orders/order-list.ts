import { sql, type Expression, type SqlBool } from 'kysely';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { openCabinetOrderStatuses } from '@shared/crib/order-flow';
import { productNamed } from '@server/catalogue/product-named';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { fillAwaited, fillSetAside } from '@server/stock/fills/fills';
import { binsOf } from '@server/stock/ledger/bin-names';
import { placeNamer } from '@server/stock/ledger/position';
import { userIdOf } from './order';

export const partyIs = (userId: number) =>
  sql<SqlBool>`("workOrder"."receiverId" = ${userId} or ("workOrder".type = 'handOver' and "workOrder"."holderId" = ${userId}))`;

/** Those within scope, and those that the caller has to carry out, wherever they are. */
export const visibleOrders = (reading: Reading) =>
  reading.db
    .selectFrom('workOrder')
    .where((eb) =>
      eb.or([
        reading.scope.filter(eb.ref('workOrder.orgId'), eb.ref('workOrder.originatorId')),
        partyIs(userIdOf(reading)),
      ]),
    );

export const linesWithFills = (db: Db) =>
  db.selectFrom('workOrderLine as line').leftJoin('fillPlan as fill', 'fill.id', 'line.planId');

export const lineDone = sql<number>`coalesce(fill.loaded, line.done)`;

const asFlag = (test: Expression<SqlBool>) => sql<number>`case when ${test} then 1 else 0 end`;

function describedOrders(reading: Reading) {
  const total = (figure: Expression<number>) =>
    linesWithFills(reading.db)
      .select(sql<number>`sum(${figure})`.as('total'))
      .where('line.workOrderId', '=', sql<number>`"workOrder".id`)
      .$asScalar()
      .$notNull();
  return visibleOrders(reading)
    .innerJoin('cabinet', 'cabinet.id', 'workOrder.cabinetId')
    .innerJoin('user as receiver', 'receiver.id', 'workOrder.receiverId')
    .leftJoin('user as holder', 'holder.id', 'workOrder.holderId')
    .selectAll('workOrder')
    .select(['cabinet.name as cabinetName', 'receiver.nickName as receiverName', 'holder.nickName as holderName'])
    .select((eb) => [
      asFlag(eb('workOrder.status', 'in', openCabinetOrderStatuses)).as('open'),
      asFlag(eb('workOrder.abnormalCause', 'is not', null)).as('abnormal'),
      asFlag(partyIs(userIdOf(reading))).as('mine'),
      total(sql<number>`line.quantity`).as('quantity'),
      total(lineDone).as('done'),
    ]);
}

export const orderRows = listing(cabinetOrders.list, {
  query: (reading, { partyId }) =>
    describedOrders(reading).$if(!!partyId, (query) => query.where(partyIs(partyId ?? 0))),
  narrow: true,
  order: ['id desc'],
});

const describedLines = ({ db }: Reading, orderId: number) =>
  linesWithFills(db)
    .innerJoin('slot', 'slot.id', 'line.slotId')
    .leftJoin('product', 'product.id', 'line.productId')
    .leftJoin('storeroom', 'storeroom.id', 'fill.storeroomId')
    .leftJoin('tool as newTool', 'newTool.id', 'line.newToolId')
    .leftJoin('tool as oldTool', 'oldTool.id', 'line.oldToolId')
    .leftJoin('product as oldKind', 'oldKind.id', 'oldTool.productId')
    .select(['line.id', 'line.slotId', 'line.productId', 'line.quantity', 'line.deposited', 'line.oldSlotId'])
    .select(['fill.storeroomId', 'storeroom.name as storeroomName', 'slot.held'])
    .select(binsOf('fill.storeroomId', 'line.productId').as('bins'))
    .select(['newTool.code as newCode', 'oldTool.code as oldCode'])
    .select([lineDone.as('done'), fillAwaited.as('awaited'), fillSetAside.as('setAside')])
    .select([
      productNamed<string | null>('product').as('product'),
      productNamed<string | null>('oldKind').as('oldProduct'),
    ])
    .where('line.workOrderId', '=', orderId)
    .orderBy('line.slotId')
    .orderBy('line.id')
    .execute();

export async function orderDetails(reading: Reading, { id }: { id: number }) {
  const { db, now } = reading;
  const order = found(
    await describedOrders(reading)
      .leftJoin('machine', 'machine.id', 'workOrder.machineId')
      .leftJoin('storeroom', 'storeroom.id', 'workOrder.storeroomId')
      .select(['machine.name as machineName', 'storeroom.name as storeroomName'])
      .where('workOrder.id', '=', id)
      .executeTakeFirst(),
  );
  const lines = await describedLines(reading, id);
  const slotIds = [order.scrapSlotId, ...lines.flatMap((line) => [line.slotId, line.oldSlotId])];
  const nameOf = await placeNamer(
    reading,
    slotIds.map((slotId) => ['slot', slotId] as const),
  );
  const slotName = (slotId: number | null) => (slotId === null ? null : nameOf('slot', slotId));

  return {
    ...order,
    scrapSlotName: slotName(order.scrapSlotId),
    qrExpired: now >= order.qrExpiresAt,
    lines: lines.map((line) => ({
      ...line,
      slotName: nameOf('slot', line.slotId),
      oldSlotName: slotName(line.oldSlotId),
      left: order.type === 'collect' && order.open ? line.held : line.awaited,
    })),
    events: await db.selectFrom('workOrderEvent').selectAll().where('workOrderId', '=', id).orderBy('id').execute(),
  };
}
