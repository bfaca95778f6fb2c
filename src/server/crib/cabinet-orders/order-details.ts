import { sql } from 'kysely';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { placeNamer } from '@server/stock/ledger/place-names';
import { describedOrders, lineDone, linesWithPlans } from './order-list';

export const productNamed = <Name extends string | null>(table: string) =>
  sql<Name>`${sql.ref(`${table}.productName`)} || ' ' || ${sql.ref(`${table}.specification`)}`;

const awaited = sql<number>`case when plan.status = 'open' then plan.quantity - plan.loaded else 0 end`;
const setAside = sql<number>`(select count(*) from tool where tool."planId" = plan.id and tool.status = 'prefill')`;

const describedLines = ({ db }: Reading, orderId: number) =>
  linesWithPlans(db)
    .innerJoin('slot', 'slot.id', 'line.slotId')
    .leftJoin('product', 'product.id', 'line.productId')
    .leftJoin('storeroom', 'storeroom.id', 'plan.storeroomId')
    .leftJoin('tool as newTool', 'newTool.id', 'line.newToolId')
    .leftJoin('tool as oldTool', 'oldTool.id', 'line.oldToolId')
    .leftJoin('product as oldKind', 'oldKind.id', 'oldTool.productId')
    .select(['line.id', 'line.slotId', 'line.productId', 'line.quantity', 'line.deposited', 'line.oldSlotId'])
    .select(['plan.storeroomId', 'storeroom.name as storeroomName', 'slot.held'])
    .select(['newTool.code as newCode', 'oldTool.code as oldCode'])
    .select([lineDone.as('done'), awaited.as('awaited'), setAside.as('setAside')])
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
