import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { charges } from '@shared/tooling/charges';
import { survivorId } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { listed } from '@server/core/lists/filters';
import { serveOptions } from '@server/core/lists/options';
import { found, Refusal } from '@server/core/refusal';
import { requireOpenMonth } from '@server/plant/months';
import { machinesOfStep, requireOrder } from '@server/production/plans/running-plan';
import { followedOrders } from '@server/production/queues';
import { assignCharge } from '@server/stock/ledger/assigning';
import { jobOf, type Job } from '@server/stock/ledger/charged-to';
import { chargeList } from './charge-list';

/** The product's lock keeps out a refund, a void and the month's closing. */
async function lockTake(work: Work, id: number) {
  const { tx } = work;
  const take = found(await findRow(tx, 'movement', id));
  work.scope.require({ orgId: take.orgId, ownerId: take.holderId });
  if (take.action !== 'take') throw new Refusal('charge.error.notATake', { id });
  await lockRow(tx, 'product', await survivorId(tx, take.productId));
  if (await tx.selectFrom('movement').select('id').where('reversesId', '=', id).executeTakeFirst())
    throw new Refusal('movement.error.alreadyVoided', { id });
  await requireOpenMonth(work, take.postedAt ?? take.occurredAt, 'id');
  return { take, before: await jobOf(tx, take) };
}

async function move(work: Work, take: Row<'movement'>, before: Job, job: Job) {
  const isSame = job.orderId === before.orderId && job.stepId === before.stepId && job.machineId === before.machineId;
  if (!isSame) await assignCharge(work, take, job);
  return {};
}

async function assign(work: Work, { id, stepId, machineId }: Parsed<typeof charges.assign>) {
  const { take, before } = await lockTake(work, id);
  const { holderId, occurredAt } = take;
  const step = await chosenRow(work.tx, 'orderStep', stepId, 'stepId');
  await requireOrder(work, step.orderId, holderId ?? 0, occurredAt, 'stepId');
  const planned = await machinesOfStep(work, step, holderId ?? 0, occurredAt);
  if (machineId && machineId !== before.machineId && !planned.includes(machineId))
    work.scope.require(await chosenRow(work.tx, 'machine', machineId, 'machineId'));
  const usual = planned.find((one) => one === before.machineId) ?? planned[0] ?? before.machineId;
  return move(work, take, before, { orderId: step.orderId, stepId, machineId: machineId ?? usual });
}

async function unassign(work: Work, { id }: { id: number }) {
  const { take, before } = await lockTake(work, id);
  return move(work, take, before, { ...before, orderId: null, stepId: null });
}

const openMonthsBegin = sql`(select coalesce(max("endAt"), 0) from month where "closedAt" is not null)`;

export const chargeEndpoints = [
  ...chargeList.endpoints(charges.export),
  write(charges.assign, assign),
  write(charges.unassign, unassign),
  serveOptions(
    charges.jobs,
    (reading) =>
      followedOrders(reading)
        .innerJoin('orderStep as step', 'step.orderId', 'productionOrder.id')
        .where('step.supplierId', 'is', null)
        .select(['step.id as value', sql<string>`"productionOrder".code || ' · ' || step.name`.as('label')])
        .select(['part.name as hint', 'part.initials as terms', 'step.orderId', 'step.sequence'])
        .select(
          sql<number>`case when "productionOrder"."closedAt" < ${openMonthsBegin} then 0 else 1 end`.as('enabled'),
        ),
    () => [sql`${listed('orderId')} desc`, listed('sequence')],
  ),
];
