// The only code that changes a tool's status or place, or a slot's quantities, and it writes the ledger as it does.
import type { Updateable } from 'kysely';
import {
  canMove,
  toolActions,
  toolStatuses,
  type ReturnReason,
  type ToolAction,
  type ToolStatus,
} from '@shared/crib/tool-flow';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row, Tables } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { nextNumbers } from '@server/system/numbering/next-numbers';
import { lockSlot, ownerOfSlot, slotLabel } from '../cabinets/slot-access';
import type { Place } from './tools-at';

export type Tool = Row<'tool'>;

/** A status in a place. */
export interface Position extends Place {
  status: ToolStatus;
}

export interface Move {
  action: ToolAction;
  to: Position;
  /** Whose movement it is: the holder's organization, else the stock's. */
  orgId: number;
  holderId?: number | null;
  reason?: ReturnReason | null;
  note?: string;
  document?: { kind: string; id: number };
  machineId?: number | null;
  orderId?: number | null;
  /** Earlier than now for a paper slip that is entered later. */
  occurredAt?: number;
  /** What each piece is charged; negative to reverse a charge. */
  charge?: (tool: Tool) => number;
  /** The tool's other fields that change with the move. */
  changes?: (tool: Tool, movementId: number) => Updateable<Tables['tool']>;
}

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

async function countInSlot({ tx, changed }: Work, position: Position | undefined, change: number) {
  if (position?.place !== 'slot' || position.placeId === null) return;
  const slot = await lockSlot(tx, position.placeId);
  const [held, onHand] = [slot.held + change, slot.onHand + (position.status === 'unused' ? change : 0)];
  const room = slot.maxQty - slot.held - (position.status === 'unused' ? slot.planned : 0);
  if (change > 0 && change > room)
    throw new Refusal('slot.error.noRoom', { slot: slotLabel(slot), room: Math.max(room, 0), wanted: change });

  await tx.updateTable('slot').set({ held, onHand }).where('id', '=', slot.id).execute();
  changed('stock', ownerOfSlot(slot));
}

/** Books one movement: tools of one product that all come from the same position, or from nowhere. */
async function book(work: Work, tools: readonly Tool[], from: Position | undefined, move: Move): Promise<Tool[]> {
  const { tx, actor, now } = work;
  const { action, to, orgId, holderId = null, charge = () => 0 } = move;
  const [first] = tools;
  if (!first) return [];
  if (!canMove(from?.status ?? 'none', action, to.status)) {
    const [status, verb] = [{ key: toolStatuses.label(first.status) }, { key: toolActions.label(action) }];
    throw new Refusal('tool.error.wrongStatus', { code: first.code, status, action: verb });
  }

  await countInSlot(work, from, -tools.length);
  await countInSlot(work, to, tools.length);
  const { id: movementId } = await tx
    .insertInto('movement')
    .values({
      action,
      productId: first.productId,
      quantity: tools.length,
      value: sum(tools.map((tool) => tool.cost)),
      charge: sum(tools.map(charge)),
      fromStatus: from?.status,
      fromPlace: from?.place,
      fromPlaceId: from?.placeId,
      toStatus: to.status,
      toPlace: to.place,
      toPlaceId: to.placeId,
      actorKind: actor.kind,
      actorId: actor.id,
      actorName: actor.name,
      holderId,
      orgId,
      reason: move.reason,
      note: move.note ?? '',
      documentKind: move.document?.kind,
      documentId: move.document?.id,
      machineId: move.machineId,
      orderId: move.orderId,
      occurredAt: move.occurredAt ?? now,
      recordedAt: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();

  const moved = tools.map((tool) => ({
    tool,
    changes: { ...move.changes?.(tool, movementId), status: to.status, place: to.place, placeId: to.placeId },
  }));
  for (const batch of batches(moved)) {
    const lines = batch.map(({ tool, changes }) => {
      const before = from ? JSON.stringify(tool, Object.keys(changes)) : '{}';
      return { movementId, toolId: tool.id, cost: tool.cost, charge: charge(tool), before };
    });
    await tx.insertInto('movementTool').values(lines).execute();
    for (const alike of Map.groupBy(batch, ({ changes }) => JSON.stringify(changes)).values()) {
      await tx
        .updateTable('tool')
        .set(alike[0]?.changes ?? {})
        .where(
          'id',
          'in',
          alike.map(({ tool }) => tool.id),
        )
        .execute();
    }
  }
  work.changed('stock', { orgId, ownerId: holderId });
  return moved.map(({ tool, changes }) => ({ ...tool, ...changes }));
}

/**
 * Moves tools, if the state table allows it and there is room. It books one movement per product and origin.
 * The caller must have locked the tools' products before reading the tools.
 */
export async function moveTools(work: Work, tools: readonly Tool[], move: Move): Promise<Tool[]> {
  const frozen = tools.find((tool) => tool.frozen);
  if (frozen) throw new Refusal('tool.error.frozen', { code: frozen.code });

  const moved: Tool[] = [];
  for (const alike of Map.groupBy(
    tools,
    (tool) => `${tool.productId} ${tool.status} ${tool.place} ${tool.placeId}`,
  ).values()) {
    moved.push(...(await book(work, alike, alike[0], move)));
  }
  return moved;
}

export type Delivery = Pick<Tool, 'productId' | 'cost' | 'supplierName' | 'batch' | 'condition'> & { quantity: number };

/** Brings new tools into being, each with a code of its own, and books their first movement. */
export async function createTools(work: Work, { quantity, ...delivery }: Delivery, move: Move): Promise<Tool[]> {
  const { status, place, placeId } = move.to;
  const fields = { ...delivery, status, place, placeId, receivedAt: move.occurredAt ?? work.now };
  const tools: Tool[] = [];
  for (const codes of batches(await nextNumbers(work, 'tool', quantity))) {
    tools.push(
      ...(await work.tx
        .insertInto('tool')
        .values(codes.map((code) => ({ ...fields, code })))
        .returningAll()
        .execute()),
    );
  }
  return book(
    work,
    tools.sort((a, b) => a.id - b.id),
    undefined,
    move,
  );
}
