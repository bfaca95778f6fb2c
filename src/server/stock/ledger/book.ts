// The only code that writes the ledger, or changes a tool's status or place. It books a move as it is given.
// Only a count's own postings, and moves that leave the tools where they are, come here directly. Everything else goes
// through `move.ts`, which checks a paper slip's time and keeps the counts true.
import type { Insertable } from 'kysely';
import { shareOf } from '@shared/core/unit-prices';
import { canMove, isStock, toolActions, toolStatuses } from '@shared/stock/tool-flow';
import { survivorId } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import type { Db, Row, Tables } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';
import { found, Refusal } from '@server/core/refusal';
import { nextNumbers } from '@server/system/numbering/next-numbers';
import { backdatedTo, entryTime } from './backdating';
import { jobOf } from './charged-to';
import { ownerChanges, recordOwed } from './consignment';
import { changesStock, noteStockChange } from './minimums';
import {
  cabinetOrderOf,
  gone,
  slotIdOf,
  type Booked,
  type Move,
  type Place,
  type Position,
  type Tool,
  type ToolChanges,
  type Way,
} from './position';
import { postingTime } from './posting-time';
import { reviewMovedSlots } from './slot-alarms';
import { reopenFill, updateBlocked, updateSlotQuantities } from './slot-quantities';
import { updateTotals } from './totals';
import { insertMovement, updateRows } from './writes';

declare module '@server/core/module' {
  interface Hooks {
    /** After every movement, voids too, once the tools, the slots and the slots' alarms are up to date. */
    afterBook: (work: Work, booked: Booked) => Promise<void>;
  }
}

interface Line {
  tool: Tool;
  cost: number;
  charge: number;
  /** Its supplier's before the movement or after it. */
  consigned: number;
  changes: (movementId: number) => ToolChanges;
}

type Heading = Pick<
  Insertable<Tables['movement']>,
  | 'action'
  | 'productId'
  | 'orgId'
  | 'reason'
  | 'wear'
  | 'note'
  | 'documentKind'
  | 'documentId'
  | 'machineId'
  | 'orderId'
  | 'stepId'
  | 'occurredAt'
  | 'postedAt'
  | 'reversesId'
  | 'planId'
  | 'planUsed'
  | 'lent'
> & { from: Position | undefined; to: Position; holderId: number | null };

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** The fields that a void restores. A reservation is not part of a tool's history, so it is not among them. */
const undoableFields = (changes: ToolChanges) => Object.keys(changes).filter((key) => key !== 'reservedFor');

/** The shared lock keeps anyone from disabling or deleting it before the tools have arrived, and delays no other arrival. */
async function requireOpenStoreroom({ tx }: Work, id: number | null) {
  const storeroom = tx.selectFrom('storeroom').select(['name', 'enabled']).where('id', '=', id).forShare();
  const { name, enabled } = found(await storeroom.executeTakeFirst());
  if (!enabled) throw new Refusal('storeroom.error.disabled', { name });
}

/** Writes one movement whose rules have been checked and whose slots' quantities are already updated. */
async function book(work: Work, { from, to, ...heading }: Heading, lines: readonly Line[]): Promise<Booked> {
  const { tx, actor } = work;
  const now = entryTime(work);
  const stays = from?.place === to.place && from.placeId === to.placeId;
  if (to.place === 'storeroom' && !stays) await requireOpenStoreroom(work, to.placeId);
  const moving = lines.map(({ tool }) => tool);
  const id = await insertMovement(tx, {
    ...heading,
    quantity: lines.length,
    value: sum(lines.map((line) => line.cost)),
    consignedValue: sum(lines.map((line) => line.consigned * line.cost)),
    charge: sum(lines.map((line) => line.charge)),
    fromStatus: from?.status,
    fromPlace: from?.place,
    fromPlaceId: from?.placeId,
    toStatus: to.status,
    toPlace: to.place,
    toPlaceId: to.placeId,
    actorKind: actor.kind,
    actorId: actor.id,
    actorName: actor.name,
    recordedAt: now,
    postedAt: await postingTime({ ...work, now }, { ...heading, from, to }, moving),
  });

  const position = { status: to.status, place: to.place, placeId: to.placeId };
  const moved = lines.map((line) => ({ ...line, changes: { ...line.changes(id), ...position } }));
  const rows = moved.map(({ tool, cost, charge, consigned, changes }) => {
    const before = from ? JSON.stringify(tool, undoableFields(changes)) : '{}';
    return { movementId: id, toolId: tool.id, cost, charge, consigned, before };
  });
  for (const batch of batches(rows)) await tx.insertInto('movementTool').values(batch).execute();
  for (const alike of Map.groupBy(moved, ({ changes }) => JSON.stringify(changes)).values()) {
    const ids = alike.map(({ tool }) => tool.id);
    await updateRows(tx, 'tool', ids, alike[0]?.changes ?? position);
  }

  const tools = moved.map(({ tool, changes }) => ({ ...tool, ...changes }));
  await updateTotals(tx, from ? moving : [], tools);
  await recordOwed(tx, id, moving, tools);
  if (from?.status === 'replenishmentMistake' || to.status === 'replenishmentMistake') {
    const fillIds = [...moving, ...tools].map(({ planId }) => planId);
    await updateBlocked(work, [slotIdOf(from), slotIdOf(to)], fillIds);
  }
  const { productId, holderId, orgId } = heading;
  for (const owner of new Set([orgId, ...lines.map(({ tool }) => tool.orgId)]))
    work.changed('stock', { orgId: owner, ownerId: holderId });
  const booked = { ...heading, id, from, to, tools };
  if (changesStock(booked) || heading.lent) noteStockChange(work, productId);
  await reviewMovedSlots(work, booked);
  for (const hook of hooksOf(work, 'afterBook')) await hook(work, booked);
  return booked;
}

export function requireFree(tools: readonly Tool[], workOrderId: number | null) {
  for (const { code, frozen, reservedFor } of tools) {
    if (frozen) throw new Refusal('tool.error.frozen', { code });
    if (reservedFor !== null && reservedFor !== workOrderId) throw new Refusal('tool.error.reserved', { code });
  }
}

async function orgOf({ tx }: Work, where: Place | undefined) {
  if (where?.placeId == null) return undefined;
  if (where.place === 'storeroom') return (await findRow(tx, 'storeroom', where.placeId))?.orgId;
  if (where.place === 'person') return (await findRow(tx, 'user', where.placeId))?.orgId;
  return undefined;
}

/** The fields that a change of status clears, whichever action causes it. */
function impliedChanges(from: Position | undefined, to: Position): ToolChanges {
  const reentersStock = !!from && !isStock(from.status) && isStock(to.status);
  return {
    ...(from?.status === 'inUse' && { dueAt: null }),
    ...(reentersStock && { holderId: null, takeMovementId: null, lent: 0 }),
    ...(to.status !== 'prefill' && to.status !== 'replenishmentMistake' && { planId: null }),
  };
}

/** Tools of one product that all come from the same position, or from nowhere. */
export interface Leg extends Way {
  tools: readonly [Tool, ...Tool[]];
}

/** One leg per product and origin. */
export function legsOf(tools: readonly Tool[], move: Move): Leg[] {
  const origin = (tool: Tool) =>
    `${tool.productId} ${tool.status} ${tool.place} ${tool.placeId} ${tool.lent} ${move.documentOf?.(tool)?.id}`;
  return ([...Map.groupBy(tools, origin).values()] as [Tool, ...Tool[]][]).map((alike) => {
    const [{ productId, status, place, placeId }] = alike;
    return { productId, from: { status, place, placeId }, to: { place, placeId, ...move.to }, tools: alike };
  });
}

/** Books one movement, if the state table allows it and there is room. */
export async function bookLeg(work: Work, { productId, from, to, tools }: Leg, move: Move) {
  const [first] = tools;
  const { action, holderId = null, document = move.documentOf?.(first), wasCounted } = move;
  // A count's surplus brings a lost consigned piece back as it would bring a new one.
  const isFoundAgain = action === 'surplus' && first.status === 'lost' && first.owedAs === 'lost';
  if (!canMove(from && !isFoundAgain ? from.status : 'none', action, to.status)) {
    const [status, verb] = [{ key: toolStatuses.label(first.status) }, { key: toolActions.label(action) }];
    throw new Refusal('tool.error.wrongStatus', { code: first.code, status, action: verb });
  }

  const occurredAt = move.occurredAt ?? work.now;
  const flow = { productId, quantity: tools.length, from, to, isLoad: action === 'load', wasCounted };
  const { stockOrgId, ...fill } = await updateSlotQuantities(work, {
    ...flow,
    workOrderId: cabinetOrderOf(document),
    occurredAt: backdatedTo(work, move.occurredAt),
  });
  const orgId =
    move.orgId ??
    (await orgOf(work, { place: 'person', placeId: holderId })) ??
    (await orgOf(work, to)) ??
    stockOrgId ??
    (await orgOf(work, from)) ??
    first.orgId;

  const ownerOf = (tool: Tool) => ownerChanges(tool, { productId, from, to }, move);
  const lines = tools.map((tool) => ({
    tool,
    cost: move.cost?.(tool) ?? tool.cost,
    charge: move.charge?.(tool) ?? 0,
    consigned: tool.consigned || (ownerOf(tool)?.consigned ?? 0),
    changes: (lastMovementId: number) => ({
      reservedFor: null,
      ...impliedChanges(from, to),
      ...ownerOf(tool),
      ...(move.lends && { lent: 1 }),
      ...move.changes?.(tool, lastMovementId),
      ...(move.cost && { cost: move.cost(tool) }),
      orgId,
      lastMovementId,
      movedAt: occurredAt,
    }),
  }));
  const { reason, wear, note = '', machineId, orderId, stepId } = move;
  const lent = move.lends ? 1 : first.lent;
  const job = { machineId, orderId, stepId };
  const about = { reason, wear, note, ...job, lent, documentKind: document?.kind, documentId: document?.id };
  return book(work, { action, productId, from, to, holderId, orgId, occurredAt, ...about, ...fill }, lines);
}

export async function bookMoves(work: Work, tools: readonly Tool[], move: Move): Promise<Tool[]> {
  requireFree(tools, cabinetOrderOf(move.document));
  const moved: Tool[] = [];
  for (const leg of legsOf(tools, move)) moved.push(...(await bookLeg(work, leg, move)).tools);
  return moved;
}

/** `amount` is what all the pieces cost together, in fen. */
export type Delivery = Pick<Tool, 'productId' | 'supplierId' | 'batch' | 'condition'> & {
  quantity: number;
  amount: number;
  consigned?: number;
};
export type FirstMove = Move & { to: Position; orgId: number };

/** Creates tools, each with a code of its own, and books their first movement. */
export async function bookNewTools(work: Work, { quantity, amount, ...delivery }: Delivery, move: FirstMove) {
  const { status, place, placeId } = move.to;
  const receivedAt = move.occurredAt ?? work.now;
  const fields = { ...delivery, status, place, placeId, orgId: move.orgId, receivedAt, movedAt: receivedAt };
  const made: Tool[] = [];
  for (const codes of batches(await nextNumbers(work, 'tool', quantity))) {
    const rows = codes.map((code, index) => ({
      ...fields,
      code,
      cost: shareOf(amount, quantity, made.length + index),
    }));
    made.push(...(await work.tx.insertInto('tool').values(rows).returningAll().execute()));
  }
  const tools = made.sort((a, b) => a.id - b.id) as [Tool, ...Tool[]];
  return bookLeg(work, { productId: delivery.productId, from: undefined, to: move.to, tools }, move);
}

type Movement = Row<'movement'>;

async function linesToVoid({ tx }: Work, { id }: Movement) {
  const rows = await tx
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .selectAll('tool')
    .select(['line.cost as bookedCost', 'line.charge as bookedCharge', 'line.consigned as wasConsigned', 'line.before'])
    .where('line.movementId', '=', id)
    .orderBy('tool.id')
    .execute();
  const movedOn = rows.find((tool) => tool.lastMovementId !== id);
  if (movedOn) throw new Refusal('movement.error.notLatest', { code: movedOn.code, id: movedOn.lastMovementId ?? id });
  requireFree(rows, null);

  return rows.map(({ bookedCost, bookedCharge, wasConsigned, before, ...tool }) => ({
    tool,
    cost: bookedCost,
    charge: 0 - bookedCharge,
    consigned: wasConsigned,
    changes: () => ({ lastMovementId: null, ...(JSON.parse(before) as ToolChanges) }),
  }));
}

/** Where a void takes a movement's tools from, and where it puts them. */
export async function reverseOf(db: Db, movement: Movement) {
  const { fromStatus, fromPlace, fromPlaceId, toStatus, toPlace, toPlaceId } = movement;
  const from: Position = { status: toStatus, place: toPlace, placeId: toPlaceId };
  const to: Position =
    fromStatus && fromPlace
      ? { status: fromStatus, place: fromPlace, placeId: fromPlaceId }
      : { status: 'voided', ...gone };
  return { productId: await survivorId(db, movement.productId), from, to };
}

/**
 * Reverses a movement that is still the latest for each of its tools, after which the one before it can be voided too.
 * The reversal bears the original's time, so that the pair cancels out in one period, unless its month is closed.
 */
export async function bookVoid(
  work: Work,
  movement: Movement,
  { note, wasCounted }: { note: string; wasCounted?: boolean },
) {
  const lines = await linesToVoid(work, movement);
  const { id: reversesId, quantity, holderId, orgId, lent } = movement;
  const way = await reverseOf(work.tx, movement);
  await updateSlotQuantities(work, { ...way, quantity, isLoad: false, workOrderId: null, wasCounted });
  const { planId, reason, documentKind, documentId, occurredAt, postedAt } = movement;
  const planUsed = planId !== null && (await reopenFill(work, planId, movement.planUsed)) ? -movement.planUsed : 0;

  const about = { reason, note, documentKind, documentId, ...(await jobOf(work.tx, movement)), planId, planUsed, lent };
  return book(work, { action: 'void', reversesId, ...way, holderId, orgId, occurredAt, postedAt, ...about }, lines);
}
