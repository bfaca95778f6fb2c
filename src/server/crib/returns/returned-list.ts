import { sql } from 'kysely';
import { putBackStatuses, returns, type NextStep } from '@shared/crib/returns';
import { returnedStatuses } from '@shared/stock/tool-flow';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { holdsReturns } from '@server/stock/slots/slot-access';
import { pilesOf } from '@server/stock/ledger/piles';

const nextStep = sql<NextStep>`case
  when max(tool.frozen) = 1 or max(tool."reservedFor") is not null then 'wait'
  when tool.status = 'unconfirmed' then 'audit'
  when tool.status = 'replenishmentMistake' then 'resolve'
  when tool.status = 'grinding' then 'regrind'
  when tool.status = 'scrap' then 'collect'
  else 'putBack' end`;

/** Two narrow searches, so that years of collected scrap are never read. */
const waitingIds = (db: Db) =>
  db
    .selectFrom('tool')
    .select('id')
    .where('place', '=', 'slot')
    .where('status', 'in', [...returnedStatuses, 'replenishmentMistake'])
    .where('placeId', 'in', db.selectFrom('slot').select('id').where('held', '>', 0).where(holdsReturns))
    .unionAll(db.selectFrom('tool').select('id').where('status', 'in', putBackStatuses));

export const returnedListEndpoints = listing(returns.list, {
  query: (reading) =>
    pilesOf(reading, undefined, { byHolder: true })
      .select(['cabinet.id as cabinetId', 'cabinet.name as cabinetName', nextStep.as('nextStep')])
      .where('tool.id', 'in', waitingIds(reading.db))
      .groupBy('cabinet.id'),
  order: [
    ['since', 'asc'],
    ['id', 'asc'],
  ],
}).endpoints(returns.export);
