import type { ToolStatus } from '@shared/stock/tool-flow';
import type { Db } from '@server/core/db/schema';
import type { Place } from './position';

/** The tools of one status in one place that are neither frozen nor reserved, oldest first. */
export const toolsAt = (db: Db, { place, placeId }: Place, status: ToolStatus) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where('place', '=', place)
    .where('placeId', placeId === null ? 'is' : '=', placeId)
    .where('status', '=', status)
    .where('frozen', '=', 0)
    .where('reservedFor', 'is', null)
    .orderBy('receivedAt')
    .orderBy('id');
