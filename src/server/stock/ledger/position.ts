import type { Updateable } from 'kysely';
import {
  placeKinds,
  type PlaceKind,
  type ReturnReason,
  type ToolAction,
  type ToolStatus,
} from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row, Tables } from '@server/core/db/schema';
import { slotLabel, slotsWithCabinet } from '../slots/slot-access';

export type Tool = Row<'tool'>;
export type ToolChanges = Updateable<Tables['tool']>;

export interface Place {
  place: PlaceKind;
  /** A slot, user or storeroom. The grinder and "gone" have none. */
  placeId: number | null;
}

/** A status in a place. */
export interface Position extends Place {
  status: ToolStatus;
}

export const inSlot = (placeId: number): Place => ({ place: 'slot', placeId });
export const inStoreroom = (placeId: number): Place => ({ place: 'storeroom', placeId });
export const withPerson = (placeId: number): Place => ({ place: 'person', placeId });
export const atGrinder: Place = { place: 'grinder', placeId: null };
export const gone: Place = { place: 'gone', placeId: null };

export const slotIdOf = (where: Place | undefined) => (where?.place === 'slot' ? where.placeId : null);

export interface Document {
  kind: 'workOrder' | 'stockCount' | 'loss' | 'return' | 'purchaseOrder';
  id: number;
}

export const cabinetOrderOf = (document: Document | undefined) => (document?.kind === 'workOrder' ? document.id : null);

/** What any move can carry, whatever its action. */
export interface MoveDetails {
  note?: string;
  /** A cabinet order's moves may use the tools and the room that it has reserved. */
  document?: Document;
  /** Earlier than now for a paper slip that is entered later. */
  occurredAt?: number | null;
}

export interface Move extends MoveDetails {
  action: ToolAction;
  /** Where the tools belong to different documents. Each document gets a movement of its own. */
  documentOf?: (tool: Tool) => Document | undefined;
  /** Without a place, the tools stay where they are. */
  to: Position | { status: ToolStatus };
  holderId?: number | null;
  /** The organization that it is booked to. By default the holder's organization, else the stock's. */
  orgId?: number;
  reason?: ReturnReason | null;
  wear?: Wear | null;
  machineId?: number | null;
  orderId?: number | null;
  stepId?: number | null;
  /** What each piece is charged; negative to reverse a charge. */
  charge?: (tool: Tool) => number;
  /** Begins a loan that is not charged. It lasts until the tools are stock again. */
  lends?: boolean;
  /** The tool's other fields that change with the move. */
  changes?: (tool: Tool, movementId: number) => ToolChanges;
  /** What each tool costs from this move on. Only a move into stock may say so, or the statement would not add up. */
  cost?: (tool: Tool) => number;
  /** For a late entry whose destination has been counted since. The tools were there, so purpose and room are not checked. */
  wasCounted?: boolean;
}

/** Where one movement takes a product from, and to. */
export interface Way {
  productId: number;
  from: Position | undefined;
  to: Position;
}

/** A movement that has just been written. */
export interface Booked extends Way, Pick<Move, 'reason' | 'wear' | 'machineId' | 'stepId'> {
  id: number;
  action: ToolAction;
  holderId: number | null;
  orgId: number;
  note: string;
  occurredAt: number;
  /** As they are now. */
  tools: Tool[];
}

type MaybePlace = readonly [kind: PlaceKind | null, id: number | null];

/** Looks up the names of many places at once, and gives the function that names each. */
export async function placeNamer({ db, t }: Reading, places: readonly MaybePlace[]) {
  const lookups = {
    slot: async (ids: number[]) => {
      const slots = await slotsWithCabinet(db)
        .select(['slot.id', 'cabinet.name as cabinetName', 'position'])
        .where('slot.id', 'in', ids)
        .execute();
      return slots.map((slot) => ({ id: slot.id, name: slotLabel(slot) }));
    },
    person: (ids: number[]) =>
      db.selectFrom('user').select(['id', 'nickName as name']).where('id', 'in', ids).execute(),
    storeroom: (ids: number[]) => db.selectFrom('storeroom').select(['id', 'name']).where('id', 'in', ids).execute(),
  };

  const names = new Map<string, string>();
  for (const [kind, lookUp] of Object.entries(lookups)) {
    const wanted = new Set(places.flatMap(([place, id]) => (place === kind && id !== null ? id : [])));
    for (const ids of batches([...wanted]))
      for (const { id, name } of await lookUp(ids)) names.set(`${kind} ${id}`, name);
  }
  return (kind: PlaceKind | null, id: number | null) =>
    kind ? (names.get(`${kind} ${id}`) ?? t(placeKinds.label(kind))) : '';
}
