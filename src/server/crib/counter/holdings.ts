import { sql } from 'kysely';
import { tools } from '@shared/crib/tools';
import { everything } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { calibrationOfPile } from '@server/stock/gauges/state';
import { pilesOf } from '@server/stock/ledger/piles';

/** Who holds what. A row is overdue as soon as one of its pieces is. */
const holdings = (reading: Reading, keys?: readonly number[]) =>
  pilesOf(reading, ['inUse'], { byHolder: true, keys })
    .select(calibrationOfPile(reading))
    .leftJoin('org', 'org.id', 'holder.orgId')
    .select([sql<number>`min(holder."orgId")`.as('orgId'), sql<string>`min(org.name)`.as('orgName'), 'product.marked'])
    .select(({ fn }) => [fn.min('tool.takenAt').$notNull().as('takenAt'), fn.min('tool.dueAt').$notNull().as('dueAt')])
    .select(sql<number>`case when min(tool."dueAt") < ${reading.now} then 1 else 0 end`.as('overdue'))

    .$narrowType<{ holderId: number; holderName: string }>();

/** The caller has checked that it may act for the person. */
export const heldBy = (reading: Reading, personId: number) =>
  holdings({ ...reading, scope: everything() })
    .where('tool.holderId', '=', personId)
    .orderBy('takenAt', 'desc')
    .orderBy('id');

const everyone = listing(tools.holdings, {
  query: (reading, _, { keys }) => holdings(reading, keys),
  narrow: true,
  countsInPage: true,
  natural: ['holderName', 'orgName'],
  order: ['takenAt desc', 'id desc'],
});

export const holdingEndpoints = [
  ...everyone.endpoints(tools.exportHoldings),
  read(tools.mine, (reading) => heldBy(reading, reading.actor.id).execute()),
];
