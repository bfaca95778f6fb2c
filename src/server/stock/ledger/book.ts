// The only code that writes the ledger, or changes a tool's status or place.
import type { Insertable } from 'kysely';
import type { Work } from '@server/core/context';
import type { Db, Tables } from '@server/core/db/schema';
import { batches } from '@server/core/db/rows';
import { Refusal, found } from '@server/core/refusal';
import { reviewMovedSlots } from './watch';
import { postingTime } from './posting-time';
import { slotIdOf, type Booked, type Position, type Tool, type ToolChanges } from './position';
import { reviewBlocks } from './slot-quantities';
import { recount } from './totals';
import { insertMovement, updateRows } from './writes';
import { hooksOf } from '@server/core/module';
import { entryTime } from './slips';

declare module '@server/core/module' {
  interface Hooks {
    /** After every movement, voids too, once the tools, the slots and the slots' alarms are up to date. */
    afterBook: (work: Work, booked: Booked) => Promise<void>;
  }
}

export interface Line {
  tool: Tool;
  cost: number;
  charge: number;
  changes: (movementId: number) => ToolChanges;
}

type Heading = Pick<
  Insertable<Tables['movement']>,
  | 'action'
  | 'productId'
  | 'orgId'
  | 'reason'
  | 'note'
  | 'documentKind'
  | 'documentId'
  | 'machineId'
  | 'orderId'
  | 'occurredAt'
  | 'postedAt'
  | 'reversesId'
  | 'planId'
  | 'planUsed'
> & { from: Position | undefined; to: Position; holderId: number | null };

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** Claims on a tool are not part of its history, so voiding does not bring them back. */
const remembered = (changes: ToolChanges) => Object.keys(changes).filter((key) => key !== 'reservedFor');

/** The shared lock keeps anyone from disabling or deleting it before the tools have arrived, and delays no other arrival. */
const heldStoreroom = (db: Db, id: number | null) =>
  db.selectFrom('storeroom').select(['name', 'enabled']).where('id', '=', id).forShare().execute();

async function requireOpenStoreroom({ tx }: Work, id: number | null) {
  const { name, enabled } = found((await heldStoreroom(tx, id))[0]);
  if (!enabled) throw new Refusal('storeroom.error.disabled', { name });
}

/** Writes one movement whose rules have been checked and whose slots have been counted. */
export async function book(work: Work, { from, to, ...heading }: Heading, lines: readonly Line[]): Promise<Booked> {
  const { tx, actor } = work;
  const now = entryTime(work);
  const stays = from?.place === to.place && from.placeId === to.placeId;
  if (to.place === 'storeroom' && !stays) await requireOpenStoreroom(work, to.placeId);
  const moving = lines.map(({ tool }) => tool);
  const id = await insertMovement(tx, {
    ...heading,
    quantity: lines.length,
    value: sum(lines.map((line) => line.cost)),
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
  const rows = moved.map(({ tool, cost, charge, changes }) => {
    const before = from ? JSON.stringify(tool, remembered(changes)) : '{}';
    return { movementId: id, toolId: tool.id, cost, charge, before };
  });
  for (const batch of batches(rows)) await tx.insertInto('movementTool').values(batch).execute();
  for (const alike of Map.groupBy(moved, ({ changes }) => JSON.stringify(changes)).values()) {
    const ids = alike.map(({ tool }) => tool.id);
    await updateRows(tx, 'tool', ids, alike[0]?.changes ?? position);
  }

  const tools = moved.map(({ tool, changes }) => ({ ...tool, ...changes }));
  await recount(tx, from ? moving : [], tools);
  if (from?.status === 'replenishmentMistake' || to.status === 'replenishmentMistake') {
    const planIds = [...moving, ...tools].map(({ planId }) => planId);
    await reviewBlocks(work, [slotIdOf(from), slotIdOf(to)], planIds);
  }
  const { action, productId, holderId, orgId, note, occurredAt } = heading;
  for (const owner of new Set([orgId, ...lines.map(({ tool }) => tool.orgId)]))
    work.changed('stock', { orgId: owner, ownerId: holderId });
  const booked = { id, action, productId, from, to, holderId, orgId, note, occurredAt, tools };
  await reviewMovedSlots(work, booked);
  for (const hook of hooksOf(work, 'afterBook')) await hook(work, booked);
  return booked;
}
