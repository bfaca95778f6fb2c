import { sql } from 'kysely';
import { regrinding, type RegrindStage } from '@shared/crib/regrinding';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { pilesOf } from '@server/stock/ledger/piles';

const stage = sql<RegrindStage>`case
  when tool.status = 'repaired' then 'reground' when tool.place = 'grinder' then 'atGrinder' else 'waiting' end`;

/** An opening balance can be at the grinder too, and names none. */
const grinder = sql<string>`case when dispatch.action = 'sendOut' then dispatch.note else '' end`;

const [smallest, largest] = [sql`min(nullif(tool."regroundSize", ''))`, sql`max(tool."regroundSize")`];
const size = sql<string>`case when ${smallest} <> ${largest} then ${smallest} || ' ~ ' || ${largest} else ${largest} end`;

const rows = (reading: Reading) =>
  pilesOf(reading, ['grinding', 'repaired'])
    .leftJoin('movement as dispatch', (join) =>
      join.on('tool.place', '=', 'grinder').onRef('dispatch.id', '=', 'tool.lastMovementId'),
    )
    .select([stage.as('stage'), 'dispatch.id as dispatchId', grinder.as('grinder'), size.as('size')])
    .select(({ fn }) => fn.max('tool.regrinds').as('regrinds'))
    .groupBy('dispatch.id');

export const regrindListEndpoints = listing(
  regrinding.list,
  {
    query: rows,
    order: [
      ['since', 'asc'],
      ['id', 'asc'],
    ],
  },
  async (page, { t }) =>
    page.map((row) => Object.assign(row, { placeName: row.placeName || row.grinder || t('tool.place.grinder') })),
).endpoints(regrinding.export);
