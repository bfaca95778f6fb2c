import { sql, type Expression, type SqlBool } from 'kysely';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { visibleSlot } from '@server/stock/slots/slot-access';
import { notVoided } from '@server/stock/ledger/movements';

/** The earliest of the movements that last brought each wrong item into the slot before its `report`. */
function suspectLoad({ db }: Reading, slotId: number, which: Expression<SqlBool>) {
  return db
    .selectFrom('movement as report')
    .innerJoin('movementTool as reported', 'reported.movementId', 'report.id')
    .innerJoin('tool', 'tool.id', 'reported.toolId')
    .innerJoin('movementTool as line', 'line.toolId', 'tool.id')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .select((eb) => ['tool.productId', eb.fn.max('movement.id').as('loadId'), eb.fn.max('report.id').as('reportId')])
    .where((eb) => eb.and({ 'report.action': 'reportWrong', 'report.toPlace': 'slot', 'report.toPlaceId': slotId }))
    .where(which)
    .whereRef('movement.id', '<', 'report.id')
    .where((eb) => eb.and({ 'movement.toPlace': 'slot', 'movement.toPlaceId': slotId }))
    .where((eb) =>
      eb.or([eb('movement.fromPlace', 'is distinct from', 'slot'), eb('movement.fromPlaceId', '!=', slotId)]),
    )
    .where(notVoided)
    .groupBy('tool.id')
    .orderBy('loadId')
    .orderBy('tool.id')
    .limit(1)
    .executeTakeFirst();
}

const stillOut = sql<number>`(select count(*) from "movementTool" as line join tool on tool.id = line."toolId"
  where line."movementId" = movement.id and tool."takeMovementId" = movement.id
    and tool.status in ('inUse', 'consumed', 'personalStorage', 'publicStorage'))`;

async function takersOf(reading: Reading, slotId: number, reports: Expression<SqlBool>) {
  const load = await suspectLoad(reading, slotId, reports);
  if (!load) return [];
  return reading.db
    .selectFrom('movement')
    .innerJoin('user', 'user.id', 'movement.holderId')
    .leftJoin('machine', 'machine.id', 'movement.machineId')
    .select(['movement.id', 'user.id as holderId', 'user.nickName as holderName', 'machine.name as machineName'])
    .select(['movement.quantity', 'movement.occurredAt as takenAt', stillOut.as('stillOut')])
    .where((eb) => eb.and({ 'movement.productId': load.productId, action: 'take' }))
    .where((eb) => eb.and({ fromPlace: 'slot', fromPlaceId: slotId }))
    .where('movement.id', '>', load.loadId)
    .where('movement.id', '<', load.reportId)
    .where(notVoided)
    .orderBy('movement.id', 'desc')
    .execute();
}

/** Whoever may see the slot may see who took from it, wherever they work: all of them have to be warned. */
export async function takersSinceLoad(reading: Reading, slotId: number) {
  await visibleSlot(reading, slotId);
  return takersOf(reading, slotId, sql`tool."lastMovementId" = report.id`);
}

/** The same for an alarm, which outlives its wrong items. Each person is named once. */
export async function takersOfAlarm(reading: Reading, alarm: Pick<Row<'alarm'>, 'slotId' | 'raisedAt' | 'endedAt'>) {
  const { slotId, raisedAt, endedAt } = alarm;
  const reports = sql<SqlBool>`report."recordedAt" between ${raisedAt} and ${endedAt ?? reading.now}`;
  const takes = await takersOf(reading, slotId ?? 0, reports);
  return [...Map.groupBy(takes, ({ holderId }) => holderId).values()].map((theirs) => ({
    holderName: theirs[0]?.holderName ?? '',
    quantity: theirs.reduce((total, { quantity }) => total + quantity, 0),
  }));
}
