import { sql } from 'kysely';
import { movements } from '@shared/crib/movements';
import { read, write } from '@server/core/endpoint';
import { serveOptions } from '@server/core/lists/options';
import { slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { describeMovement, ledger } from '../ledger';
import { voidMovement } from './void';

export const ledgerEndpoints = [
  ...ledger.endpoints(movements.export),
  read(movements.get, describeMovement),
  write(movements.void, async (work, input) => ({ tools: await voidMovement(work, input) })),
  serveOptions(movements.slots, ({ db, scope }) =>
    slotsWithCabinet(db)
      .select(['slot.id as value', sql<string>`cabinet.name || ' ' || slot.position`.as('label')])
      .select([sql<string>`cabinet."serialNumber" || '/' || slot.position`.as('hint'), 'cabinet.initials as terms'])
      .select(sql<number>`1`.as('enabled'))
      .where(slotInScope(scope)),
  ),
];
