// Books a move as it is given. Only a count's own postings, and moves that leave the tools where they are, come here
// directly. Everything else goes through `move.ts`, which checks a slip's time and keeps the counts true.
import { canMove, isStock, toolActions, toolStatuses } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { nextNumbers } from '@server/system/numbering/next-numbers';
import { book } from './book';
import {
  cabinetOrderOf,
  type Move,
  type Place,
  type Position,
  type Tool,
  type ToolChanges,
  type Way,
} from './position';
import { countInSlots } from './slot-quantities';
import { backdatedTo } from './slips';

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

/** What follows from a status, whichever action leads to it. */
function implied(from: Position | undefined, to: Position): ToolChanges {
  const reentersStock = !!from && !isStock(from.status) && isStock(to.status);
  return {
    ...(from?.status === 'inUse' && { dueAt: null }),
    ...(reentersStock && { holderId: null, takeMovementId: null }),
    ...(to.status !== 'prefill' && to.status !== 'replenishmentMistake' && { planId: null }),
  };
}

/** Tools of one product that all come from the same position, or from nowhere. */
export interface Leg extends Way {
  tools: readonly [Tool, ...Tool[]];
}

/** One leg per product and origin. */
export function legsOf(tools: readonly Tool[], move: Move): Leg[] {
  const origin = (tool: Tool) => `${tool.productId} ${tool.status} ${tool.place} ${tool.placeId}`;
  return ([...Map.groupBy(tools, origin).values()] as [Tool, ...Tool[]][]).map((alike) => {
    const [{ productId, status, place, placeId }] = alike;
    return { productId, from: { status, place, placeId }, to: { place, placeId, ...move.to }, tools: alike };
  });
}

/** Books one movement, if the state table allows it and there is room. */
export async function bookLeg(work: Work, { productId, from, to, tools }: Leg, move: Move) {
  const [first] = tools;
  const { action, holderId = null, document, wasCounted } = move;
  if (!canMove(from?.status ?? 'none', action, to.status)) {
    const [status, verb] = [{ key: toolStatuses.label(first.status) }, { key: toolActions.label(action) }];
    throw new Refusal('tool.error.wrongStatus', { code: first.code, status, action: verb });
  }

  const occurredAt = move.occurredAt ?? work.now;
  const flow = { productId, quantity: tools.length, from, to, isLoad: action === 'load', wasCounted };
  const { stockOrgId, ...plan } = await countInSlots(work, {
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

  const lines = tools.map((tool) => ({
    tool,
    cost: move.cost ?? tool.cost,
    charge: move.charge?.(tool) ?? 0,
    changes: (lastMovementId: number) => ({
      reservedFor: null,
      ...implied(from, to),
      ...move.changes?.(tool, lastMovementId),
      ...(move.cost !== undefined && { cost: move.cost }),
      orgId,
      lastMovementId,
      movedAt: occurredAt,
    }),
  }));
  const { reason, note = '', machineId, orderId } = move;
  const about = { reason, note, machineId, orderId, documentKind: document?.kind, documentId: document?.id };
  return book(work, { action, productId, from, to, holderId, orgId, occurredAt, ...about, ...plan }, lines);
}

export async function bookMoves(work: Work, tools: readonly Tool[], move: Move): Promise<Tool[]> {
  requireFree(tools, cabinetOrderOf(move.document));
  const moved: Tool[] = [];
  for (const leg of legsOf(tools, move)) moved.push(...(await bookLeg(work, leg, move)).tools);
  return moved;
}

export type Delivery = Pick<Tool, 'productId' | 'cost' | 'supplierName' | 'batch' | 'condition'> & { quantity: number };
export type FirstMove = Move & { to: Position; orgId: number };

/** Brings new tools into being, each with a code of its own, and books their first movement. */
export async function bookNewTools(work: Work, { quantity, ...delivery }: Delivery, move: FirstMove) {
  const { status, place, placeId } = move.to;
  const receivedAt = move.occurredAt ?? work.now;
  const fields = { ...delivery, status, place, placeId, orgId: move.orgId, receivedAt, movedAt: receivedAt };
  const made: Tool[] = [];
  for (const codes of batches(await nextNumbers(work, 'tool', quantity))) {
    const rows = codes.map((code) => ({ ...fields, code }));
    made.push(...(await work.tx.insertInto('tool').values(rows).returningAll().execute()));
  }
  const tools = made.sort((a, b) => a.id - b.id) as [Tool, ...Tool[]];
  return bookLeg(work, { productId: delivery.productId, from: undefined, to: move.to, tools }, move);
}
