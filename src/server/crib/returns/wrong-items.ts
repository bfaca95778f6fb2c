import { sql, type Expression, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { wrongItems } from '@shared/crib/returns';
import { withMerged } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import { can } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { setAsideFor } from '@server/stock/fills/fills';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { moveTools } from '@server/stock/ledger/move';
import { notVoided } from '@server/stock/ledger/movements';
import { toolsAt } from '@server/stock/ledger/piles';
import { inSlot } from '@server/stock/ledger/position';
import { openFillOf } from '@server/stock/ledger/slot-quantities';
import { lockSlot, requireServes, slotLabel, visibleSlot, type Slot } from '@server/stock/slots/slot-access';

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
    .leftJoin('machine', (join) => join.on('machine.id', '=', chargedTo('machineId')))
    .select(['movement.id', 'user.id as holderId', 'user.nickName as holderName', 'machine.name as machineName'])
    .select(['machine.id as machineId', 'movement.quantity', 'movement.occurredAt as takenAt', stillOut.as('stillOut')])
    .where('movement.productId', 'in', await withMerged(reading.db, [load.productId]))
    .where((eb) => eb.and({ action: 'take', fromPlace: 'slot', fromPlaceId: slotId }))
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
  return [...Map.groupBy(takes, ({ holderId }) => holderId)].map(([holderId, theirs]) => ({
    holderId,
    holderName: theirs[0]?.holderName ?? '',
    quantity: theirs.reduce((total, { quantity }) => total + quantity, 0),
  }));
}

type Report = Parsed<typeof wrongItems.report>;

async function reportableTools(work: Work, slot: Slot, source: Report['source']) {
  const { tx, scope } = work;
  if (source === 'slot') return toolsAt(tx, inSlot(slot.id), 'unused');
  const fill = await openFillOf(tx, slot.id);
  if (!fill?.storeroomId)
    throw new Refusal('returns.error.nothingSetAside', { slot: slotLabel(slot) }, { field: 'source' });
  scope.require(found(await findRow(tx, 'storeroom', fill.storeroomId)));
  return setAsideFor(tx, fill.id).where('frozen', '=', 0).where('reservedFor', 'is', null);
}

/** The ledger then blocks the slot. Its fill stays open, and can be loaded once the block is lifted. */
export async function reportWrong(work: Work, { slotId, source, quantity, codes, note }: Report) {
  const seen = await visibleSlot(work, slotId);
  const place = slotLabel(seen);
  if (seen.productId === null) throw new Refusal('slot.error.unbound', { slot: place });
  // A report blocks the slot, so it is for those who use it and those who mind the crib.
  if (work.actor.kind === 'user' && !can(work.actor, 'cutter:tool:onBehalf'))
    await requireServes(work.tx, seen, found(await findRow(work.tx, 'user', work.actor.id)));
  const product = await lockRow(work.tx, 'product', seen.productId);
  const slot = await lockSlot(work.tx, slotId);
  if (slot.productId !== product.id) throw new Refusal('common.error.stale');

  const query = await reportableTools(work, slot, source);
  const all = await query.clearOrderBy().orderBy('lastMovementId', 'desc').orderBy('id', 'desc').execute();
  const missing = codes?.find((code) => !all.some((tool) => tool.code === code));
  if (missing) throw new Refusal('tool.error.notInSlot', { code: missing, slot: place }, { field: 'codes' });
  if (all.length < quantity)
    throw new Refusal('returns.error.fewerThere', { available: all.length, wanted: quantity }, { field: 'quantity' });
  if (product.marked && !codes?.length && all.length > quantity)
    throw new Refusal('returns.error.needsCodes', { product: productLabel(product) }, { field: 'codes' });

  const wrong = codes?.length ? all.filter(({ code }) => codes.includes(code)) : all.slice(0, quantity);
  const tools = await moveTools(work, wrong, { action: 'reportWrong', to: { status: 'replenishmentMistake' }, note });
  return { tools, place, takers: await takersSinceLoad(work, slotId) };
}
