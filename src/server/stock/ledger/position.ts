import type { Updateable } from 'kysely';
import type { PlaceKind, ReturnReason, ToolAction, ToolStatus } from '@shared/stock/tool-flow';
import type { Row, Tables } from '@server/core/db/schema';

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
  kind: 'workOrder' | 'stockCount' | 'loss';
  id: number;
}

export const cabinetOrderOf = (document: Document | undefined) => (document?.kind === 'workOrder' ? document.id : null);

/** What any action may say about itself. */
export interface Circumstances {
  note?: string;
  /** A work order's moves may use the tools and the room that it has reserved. */
  document?: Document;
  /** Earlier than now for a paper slip that is entered later. */
  occurredAt?: number | null;
}

export interface Move extends Circumstances {
  action: ToolAction;
  /** Without a place, the tools stay where they are. */
  to: Position | { status: ToolStatus };
  holderId?: number | null;
  /** Whose movement it is. By default the holder's organization, else the stock's. */
  orgId?: number;
  reason?: ReturnReason | null;
  machineId?: number | null;
  orderId?: number | null;
  /** What each piece is charged; negative to reverse a charge. */
  charge?: (tool: Tool) => number;
  /** The tool's other fields that change with the move. */
  changes?: (tool: Tool, movementId: number) => ToolChanges;
  /** What the tools cost from this move on. Only a move into stock may say so, or the statement would not add up. */
  cost?: number;
  /** The place that they go to has been counted since. They were there, so they suit it and fit. */
  wasCounted?: boolean;
}

/** Where one movement takes a product from, and to. */
export interface Way {
  productId: number;
  from: Position | undefined;
  to: Position;
}

/** A movement that has just been written. */
export interface Booked extends Way {
  id: number;
  action: ToolAction;
  holderId: number | null;
  orgId: number;
  note: string;
  occurredAt: number;
  /** As they are now. */
  tools: Tool[];
}
