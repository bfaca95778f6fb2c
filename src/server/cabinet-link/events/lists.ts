import { sql } from 'kysely';
import {
  cabinetEvents,
  discrepancies,
  discrepancyStatuses,
  type Discrepancy,
} from '@shared/cabinet-link/cabinet-events';
import { causeOf } from '@server/alarms/wording';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { eventIn } from './discrepancies';

const visibleEvents = ({ db, scope }: Reading) =>
  db
    .selectFrom('cabinetEvent')
    .leftJoin('cabinet', 'cabinet.id', 'cabinetEvent.cabinetId')
    .leftJoin('slot', 'slot.id', 'cabinetEvent.slotId')
    .leftJoin('cabinet as home', 'home.id', 'slot.cabinetId')
    .leftJoin('user', 'user.id', 'cabinetEvent.userId')
    .selectAll('cabinetEvent')
    .select([
      sql<string>`cabinet.name`.as('cabinetName'),
      'user.id as personId',
      'user.nickName as personName',
      'cabinetEvent.at as receivedAt',
    ])
    .select(sql<string>`coalesce(home.name || ' ' || slot.position, cabinet.name)`.as('slotName'))
    .where(scope.filter(sql`coalesce(slot."orgId", home."orgId", cabinet."orgId")`));

/** A badge's number opens doors, so it is not shown. */
const worded = ({ t }: Reading, { cause, payload }: { cause: string; payload: string }) => ({
  cause: causeOf(t, cause),
  message: payload.replace(/"(badge|scan)"\s*:\s*("(\\.|[^"\\])*"?|\d+)/g, '"$1":"…"'),
});

const log = listing(
  cabinetEvents.list,
  {
    query: visibleEvents,
    narrow: true,
    order: ['receivedAt desc', 'id desc'],
  },
  async (rows, reading) => rows.map((row) => ({ ...row, ...worded(reading, row) })),
);

export const discrepancyRows = listing(
  discrepancies.list,
  {
    query: (reading) =>
      visibleEvents(reading)
        .where('cabinetEvent.status', 'in', discrepancyStatuses.values)
        .$narrowType<{ status: Discrepancy['status'] }>(),
    // "open" sorts last of the three.
    narrow: true,
    order: ['status desc', 'id desc'],
  },
  async (rows, reading) =>
    rows.map((row) => ({ ...row, ...worded(reading, row), bookable: Number(row.status === 'open' && !!eventIn(row)) })),
);

export const eventListEndpoints = [
  ...log.endpoints(cabinetEvents.export),
  ...discrepancyRows.endpoints(discrepancies.export),
];
