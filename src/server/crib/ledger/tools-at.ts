import type { PlaceKind, ToolStatus } from '@shared/crib/tool-flow';
import type { Db } from '@server/core/db/schema';

export interface Place {
  place: PlaceKind;
  /** A slot, user or storeroom. The grinder and "gone" have none. */
  placeId: number | null;
}

export const inSlot = (placeId: number): Place => ({ place: 'slot', placeId });
export const withPerson = (placeId: number): Place => ({ place: 'person', placeId });
export const gone: Place = { place: 'gone', placeId: null };

/** The tools of one status in one place that are free to move, oldest first. */
export const toolsAt = (db: Db, { place, placeId }: Place, status: ToolStatus) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where('place', '=', place)
    .where('placeId', placeId === null ? 'is' : '=', placeId)
    .where('status', '=', status)
    .where('frozen', '=', 0)
    .orderBy('receivedAt')
    .orderBy('id');
