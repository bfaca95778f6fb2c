import { sql } from 'kysely';
import { tools } from '@shared/crib/tools';
import { everything } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { calibrationOfPile } from '@server/stock/gauges/state';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { withLifeLeft } from '@server/stock/ledger/life-left';
import { pilesOf } from '@server/stock/ledger/piles';
import { sumWhere } from '@server/stock/reports/by-product';

/** Who holds what. A row is overdue as soon as one of its pieces is. */
const holdings = (reading: Reading, keys?: readonly number[]) =>
  pilesOf(reading, ['inUse'], { byHolder: true, keys })
    .select(calibrationOfPile(reading))
    .leftJoin('org', 'org.id', 'holder.orgId')
    .select([sql<number>`min(holder."orgId")`.as('orgId'), sql<string>`min(org.name)`.as('orgName'), 'product.marked'])
    .select(({ fn }) => [fn.min('tool.takenAt').$notNull().as('takenAt'), fn.min('tool.dueAt').$notNull().as('dueAt')])
    .select(sql<number>`case when min(tool."dueAt") < ${reading.now} then 1 else 0 end`.as('overdue'))
    .select(sumWhere(sql`tool."dueAt" < ${reading.now}`, sql`1`).as('overduePieces'))
    .$narrowType<{ holderId: number; holderName: string }>();

/** The caller has checked that it may act for the person. */
export const heldBy = (reading: Reading, personId: number) =>
  holdings({ ...reading, scope: everything() })
    .where('tool.holderId', '=', personId)
    .orderBy('takenAt', 'desc')
    .orderBy('id');

const takesOfTool = (name: string) => {
  const [take, line] = [sql.table(name), sql.table(`${name}Line`)];
  return sql`from "movementTool" as ${line} join movement as ${take} on ${take}.id = ${line}."movementId"
    where ${line}."toolId" = tool.id and ${take}.action in ('take', 'takeAgain', 'handOver')
      and not exists (select 1 from movement as reversal where reversal."reversesId" = ${take}.id)`;
};

/**
 * The machine that a tool in use is on, by the rule of the lot trace: the one that its last take or handover names. If
 * that names none, it stays on the one before after a handover, and when the person who parked it takes it again.
 */
export const machineOfTool = sql<number>`(select ${chargedTo('machineId', 'latest')} ${takesOfTool('latest')}
  and (${chargedTo('machineId', 'latest')} is not null or latest.action = 'take' or latest.action = 'takeAgain' and latest."holderId" <>
    (select earlier."holderId" ${takesOfTool('earlier')} and earlier.id < latest.id order by earlier.id desc limit 1))
  order by latest.id desc limit 1)`;

const machineNames = sql<
  string | null
>`min(machine.name) || case when count(distinct machine.id) > 1 then '…' else '' end`;

const onlyMachine = sql<number | null>`case when count(distinct machine.id) = 1 then min(machine.id) end`;

const everyone = listing(
  tools.holdings,
  {
    query: (reading, { machineId }, { keys }) =>
      holdings(reading, keys)
        .leftJoin('machine', (join) => join.on('machine.id', '=', machineOfTool))
        .select([onlyMachine.as('machineId'), machineNames.as('machineName')])
        .$if(!!machineId, (query) => query.where(machineOfTool, '=', machineId ?? 0)),
    narrow: true,
    countsInPage: true,
    natural: ['holderName', 'orgName'],
    order: ['takenAt desc', 'id desc'],
  },
  (rows, reading) => withLifeLeft(reading, rows),
);

export const holdingEndpoints = [
  ...everyone.endpoints(tools.exportHoldings),
  read(tools.mine, async (reading) => withLifeLeft(reading, await heldBy(reading, reading.actor.id).execute())),
];
