// The ledger's list, and voiding. They are not in `stock`, since a movement can belong to a cabinet order, a count or a loss.
import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { movements } from '@shared/crib/movements';
import { isOpenOrder } from '@shared/crib/order-flow';
import { toolActions } from '@shared/stock/tool-flow';
import { withMerged } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import { batches, findRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { matchesWords } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { checkedRange } from '@server/core/lists/filters';
import { listing, type Needed } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { found, Refusal } from '@server/core/refusal';
import { monthCalendarOf } from '@server/plant/months';
import { bookVoid, reverseOf } from '@server/stock/ledger/book';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { bookLate } from '@server/stock/ledger/move';
import {
  bookedAction,
  bookingPerson,
  countsInBooks,
  isNotedReceipt,
  notVoided,
  postedIn,
  visibleMovements,
} from '@server/stock/ledger/movements';
import { placeNamer, type Tool } from '@server/stock/ledger/position';
import { inPlaceOrder, slotPlace } from '@server/stock/lookups';
import { slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { flagMismatch } from './cabinet-orders/order';
import { documentOfReturn } from './counter/over-counter';
import { markRequestVoided } from './counts/requests';
import { timingOfVoid } from './counts/valid-lines';

type Filters = Partial<Parsed<typeof movements.list>>;

/** Each voided movement's reversal. */
async function reversalsOf({ db }: Reading, movementIds: readonly number[]) {
  const reversals = new Map<number | null, number>();
  for (const ids of batches(movementIds)) {
    const rows = await db.selectFrom('movement').select(['id', 'reversesId']).where('reversesId', 'in', ids).execute();
    for (const { id, reversesId } of rows) reversals.set(reversesId, id);
  }
  return reversals;
}

const touches = (slotId: number) => sql<SqlBool>`(movement."fromPlaceId" = ${slotId} and movement."fromPlace" = 'slot'
  or movement."toPlaceId" = ${slotId} and movement."toPlace" = 'slot')`;

/** A load that names no storeroom brings new tools straight into a slot. */
const isReceipt = sql`movement."fromStatus" is null and movement.action in ('receive', 'load')`;

/** The dates asked for. Behind a report's figure they are those of the postings, so that the rows add up to it. */
async function inRange(reading: Reading, filters: Filters) {
  const { begin = 0, end } = checkedRange(true, filters, reading);
  if (filters.inReports) {
    const { asTyped } = await monthCalendarOf(reading);
    return postedIn({ begin: asTyped(begin), end: end && asTyped(end) });
  }
  const until = end === undefined ? sql`` : sql`and movement."occurredAt" < ${end}`;
  return sql<SqlBool>`movement."occurredAt" >= ${begin} ${until}`;
}

/** A whole number hides those that only contain it, so that DN-1 does not bring DN-10. */
async function onDeliveryNote(reading: Reading, typed: string) {
  const whole = sql<SqlBool>`${isNotedReceipt} and lower(movement.note) = lower(${typed})`;
  if (await visibleMovements(reading).select('id').where(whole).limit(1).executeTakeFirst()) return whole;
  return sql<SqlBool>`${isNotedReceipt} and ${matchesWords([sql.ref('movement.note')], typed)}`;
}

async function selectMovements(reading: Reading, filters: Filters, { keys }: Needed) {
  const { productId, slotId, documentKind, documentId, action, inReports, deliveryNote, orderId, machineId } = filters;
  const anyTime = !!deliveryNote && !filters.beginTime && !filters.endTime;
  const productIds = productId ? await withMerged(reading.db, [productId]) : [];
  const inTime = keys || anyTime ? sql<SqlBool>`1 = 1` : await inRange(reading, filters);
  return visibleMovements(reading)
    .innerJoin('product', 'product.id', 'movement.productId')
    .innerJoin('org', 'org.id', 'movement.orgId')
    .leftJoin('user as holder', 'holder.id', 'movement.holderId')
    .leftJoin('machine', (join) => join.on('machine.id', '=', chargedTo('machineId')))
    .leftJoin('productionOrder', (join) => join.on('productionOrder.id', '=', chargedTo('orderId')))
    .$if(!!productId, (query) => query.where('movement.productId', 'in', productIds))
    .$if(!!slotId, (query) => query.where(touches(slotId ?? 0)))
    .where((eb) => eb.and({ 'movement.documentKind': documentKind, 'movement.documentId': documentId }))
    .$if(!!action, (query) => query.where(inReports ? bookedAction : sql`movement.action`, '=', action))
    .$if(!!orderId, (query) => query.where(isChargedTo('orderId', orderId ?? 0)))
    .$if(!!machineId, (query) => query.where(isChargedTo('machineId', machineId ?? 0, 'movement', inTime)))
    .where(inTime)
    .where(keys || !deliveryNote ? sql<SqlBool>`1 = 1` : await onDeliveryNote(reading, deliveryNote))
    .selectAll('movement')
    .select(sql<number>`case when ${countsInBooks} then 1 else 0 end`.as('inReports'))
    .select(sql<number>`case when ${isReceipt} then 1 else 0 end`.as('isReceipt'))
    .select(sql<number>`case when ${notVoided} then 1 else 0 end`.as('stands'))
    .select([
      ...productNameColumns,
      'org.name as orgName',
      'holder.nickName as holderName',
      'machine.id as chargedMachineId',
      'machine.name as machineName',
      'productionOrder.id as chargedOrderId',
      'productionOrder.code as orderCode',
    ]);
}

const ledger = listing(
  movements.list,
  {
    query: selectMovements,
    narrow: true,
    order: ['id desc'],
  },
  async (rows, reading) => {
    const nameOf = await placeNamer(
      reading,
      rows.flatMap((row) => [[row.fromPlace, row.fromPlaceId] as const, [row.toPlace, row.toPlaceId] as const]),
    );
    const reversals = await reversalsOf(
      reading,
      rows.map(({ id }) => id),
    );
    return rows.map((row) => {
      const [fromName, toName] = [nameOf(row.fromPlace, row.fromPlaceId), nameOf(row.toPlace, row.toPlaceId)];
      const slotName = row.toPlace === 'slot' ? toName : row.fromPlace === 'slot' ? fromName : '';
      return Object.assign(
        row,
        { fromName, toName, slotName, voidedById: reversals.get(row.id) ?? null },
        { deliveryNote: row.action === 'receive' ? row.note : '' },
        { machineId: row.chargedMachineId, orderId: row.chargedOrderId, ...bookingPerson(row) },
      );
    });
  },
);

/** Where a charge was moved since it was booked, the earliest first. */
const assignmentsOf = ({ db }: Reading, movementId: number) =>
  db
    .selectFrom('chargeAssignment as assigned')
    .leftJoin('productionOrder', 'productionOrder.id', 'assigned.orderId')
    .leftJoin('orderStep as step', 'step.id', 'assigned.stepId')
    .leftJoin('machine', 'machine.id', 'assigned.machineId')
    .select(['assigned.at', 'assigned.actorName', 'productionOrder.code as orderCode', 'step.name as operation'])
    .select('machine.name as machineName')
    .where('assigned.movementId', '=', movementId)
    .orderBy('assigned.id')
    .execute();

async function describeMovement(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const movement = await ledger.one(reading, id);
  const { documentKind: kind, documentId } = movement;
  const numbered = documentId !== null && (kind === 'workOrder' || kind === 'stockCount' || kind === 'purchaseOrder');
  const document = numbered ? await findRow(db, kind, documentId) : undefined;
  const tools = await db
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .select(['tool.code', 'line.cost', 'line.charge'])
    .where('line.movementId', '=', id)
    .orderBy('tool.id')
    .execute();
  return { ...movement, documentCode: document?.code ?? null, tools, assignments: await assignmentsOf(reading, id) };
}

/**
 * An open cabinet order's movements cannot be voided, nor can a load that used its fill.
 * A closed order is flagged as abnormal, since it no longer matches the ledger.
 */
async function flagOrdersOfVoid(work: Work, { documentKind, documentId, planId }: Row<'movement'>, note: string) {
  const fill = planId === null ? undefined : await findRow(work.tx, 'fillPlan', planId);
  const ids = [documentKind === 'workOrder' ? documentId : null, fill?.workOrderId].filter((id) => id != null);
  for (const order of await lockRows(work.tx, 'workOrder', ids)) {
    if (isOpenOrder(order.status)) throw new Refusal('workOrder.error.notVoidable', { code: order.code });
    await flagMismatch(work, order, { cause: 'voided', note });
  }
}

async function requireVoidable({ tx }: Work, { id, action }: Row<'movement'>) {
  // Tools released from a fill have no fill to go back to.
  if (action === 'void' || action === 'dropPlan')
    throw new Refusal('movement.error.notVoidable', { action: { key: toolActions.label(action) } });
  if (await tx.selectFrom('movement').select('id').where('reversesId', '=', id).executeTakeFirst())
    throw new Refusal('movement.error.alreadyVoided', { id });
}

/** The audit and the putting back that were booked in one step with a return, the latest first. */
function bookedWith({ tx }: Work, { id }: Row<'movement'>) {
  const { kind: documentKind, id: documentId } = documentOfReturn(id);
  return tx
    .selectFrom('movement')
    .select('id')
    .where((eb) => eb.and({ documentKind, documentId }))
    .where(notVoided)
    .orderBy('id', 'desc')
    .execute();
}

export async function voidMovement(work: Work, { id, note }: { id: number; note: string }): Promise<Tool[]> {
  const movement = found(await findRow(work.tx, 'movement', id));
  work.scope.require({ orgId: movement.orgId, ownerId: movement.holderId });
  await flagOrdersOfVoid(work, movement, note);
  const way = await reverseOf(work.tx, movement);
  await lockRow(work.tx, 'product', way.productId);
  await requireVoidable(work, movement);
  for (const later of await bookedWith(work, movement)) await voidMovement(work, { id: later.id, note });
  await markRequestVoided(work, movement);
  return bookLate(work, await timingOfVoid(work.tx, movement), [way], (within, _way, wasCounted) =>
    bookVoid(within, movement, { note, wasCounted }),
  );
}

export const ledgerEndpoints = [
  ...ledger.endpoints(movements.export),
  read(movements.get, describeMovement),
  write(movements.void, async (work, input) => ({ tools: await voidMovement(work, input) })),
  serveOptions(
    movements.slots,
    ({ db, scope }) =>
      slotsWithCabinet(db)
        .select(['slot.id as value', sql<string>`cabinet.name || ' ' || slot.position`.as('label')])
        .select([sql<string>`cabinet."serialNumber" || '/' || slot.position`.as('hint'), 'cabinet.initials as terms'])
        .select([sql<number>`1`.as('enabled'), ...slotPlace])
        .where(slotInScope(scope)),
    () => [inPlaceOrder],
  ),
];
