import { sql } from 'kysely';
import { tools } from '@shared/crib/tools';
import { everything } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/http/endpoint';
import { listing } from '@server/core/lists/listing';
import { pilesOf } from '../ledger/piles';

/** Who holds what. A row is overdue as soon as one of its pieces is. */
const holdings = (reading: Reading) =>
  pilesOf(reading, ['inUse'], { byHolder: true })
    .innerJoin('org', 'org.id', 'holder.orgId')
    .select(['org.id as orgId', 'org.name as orgName', 'product.marked'])
    .select(({ fn }) => [fn.min('tool.takenAt').$notNull().as('takenAt'), fn.min('tool.dueAt').$notNull().as('dueAt')])
    .select(sql<number>`case when min(tool."dueAt") < ${reading.now} then 1 else 0 end`.as('overdue'))
    .groupBy('org.id')
    .$narrowType<{ holderId: number; holderName: string }>();

/** The caller has checked that it may act for the person. */
export const heldBy = (reading: Reading, personId: number) =>
  holdings({ ...reading, scope: everything() })
    .where('tool.holderId', '=', personId)
    .orderBy('takenAt', 'desc')
    .orderBy('id');

const everyone = listing(tools.holdings, {
  query: holdings,
  order: [
    ['takenAt', 'desc'],
    ['id', 'desc'],
  ],
});

export const holdingEndpoints = [
  ...everyone.endpoints(tools.exportHoldings),
  read(tools.mine, (reading) => heldBy(reading, reading.actor.id).execute()),
];
