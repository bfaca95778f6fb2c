// Which of an order's jobs a scanned traveller means, and its kit.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { hasToolLists, travellers } from '@shared/crib/travellers';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import type { Job } from '@server/production/forecast/jobs';
import { planInScope } from '@server/production/order-access';
import { isOpenTo } from '@server/production/plans/open-plans';
import { followedOrders } from '@server/production/queues';
import { personActedFor } from '@server/system/users/person';
import { anyToolList } from '../need/need';
import { kitsOf, type Kit } from './kits';
import { picker } from './pick';

type Asked = Parsed<typeof travellers.kit>;

const nothing = { lines: [], short: [], kept: [], forPieces: null };

const isListed = ({ db }: Reading, orderId: number) =>
  db
    .selectFrom('orderStep as step')
    .innerJoin('toolLine', 'toolLine.operationId', 'step.operationId')
    .select('step.id')
    .where('step.orderId', '=', orderId)
    .limit(1)
    .executeTakeFirst();

/** People who serve themselves get only their own jobs' kits, and those of their workshop's open plans. */
async function jobsOffered(reading: Reading, orderId: number, personId: number) {
  const { db, actor, scope } = reading;
  const servesOthers = can(actor, 'cutter:tool:onBehalf');
  const plans = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .leftJoin('user as operator', 'operator.id', 'plan.operatorId')
    .select(['plan.id', 'operator.nickName as operatorName'])
    .where('plan.orderId', '=', orderId)
    .where((eb) =>
      eb.or([eb('plan.operatorId', '=', personId), isOpenTo(personId), ...(servesOthers ? [planInScope(scope)] : [])]),
    )
    .execute();
  const ofOrder = followedOrders(reading)
    .select(sql`1`.as('one'))
    .where('productionOrder.id', '=', orderId);
  const unplannedToo = servesOthers && !!(await ofOrder.executeTakeFirst());
  const operators = new Map(
    plans.map(({ id, operatorName }): [number | undefined, string | null] => [id, operatorName]),
  );
  return {
    operators,
    isOffered: ({ stage: { order, step }, plan }: Job) =>
      order.id === orderId && (plan ? operators.has(plan.id) : unplannedToo && step.plans.length === 0),
  };
}

const narrowed = (kits: readonly Kit[], test: (job: Job) => boolean) => {
  const some = kits.filter(({ job }) => test(job));
  return some.length > 0 ? some : kits;
};

/** `kits` are in the order of their start. One operation on several machines leaves it open. */
function meant(kits: readonly Kit[], personId: number, { machineId, stepId, planId }: Asked) {
  const named = kits.find(({ job }) => (job.plan ? job.plan.id === planId : job.stage.step.id === stepId));
  if (named) return named;
  const there = narrowed(kits, ({ plan }) => plan?.machineId === machineId);
  const own = narrowed(there, ({ plan }) => plan?.operatorId === personId);
  const lacking = own.filter(({ isComplete }) => !isComplete);
  const inLine = (lacking.length > 0 ? lacking : own).toSorted(
    (a, b) => a.job.stage.step.sequence - b.job.stage.step.sequence,
  );
  const [first] = inLine;
  const rivals = ({ job }: Kit) => job.stage === first?.job.stage && job.plan?.machineId !== first.job.plan?.machineId;
  return inLine.some(rivals) ? undefined : first;
}

async function kitAtCounter(reading: Reading, asked: Asked) {
  const person = await personActedFor(reading, asked.userId);
  reading.scope.require({ orgId: person.orgId, ownerId: person.id });
  if (!(await isListed(reading, asked.orderId))) return { ...nothing, jobs: [] };
  const { operators, isOffered } = await jobsOffered(reading, asked.orderId, person.id);
  const kits = await kitsOf(reading, isOffered);
  const chosen = meant(kits, person.id, asked);
  const jobs = kits.map(({ job, machine }) => ({
    planId: job.plan?.id ?? null,
    stepId: job.stage.step.id,
    operation: job.stage.step.name,
    partName: job.stage.order.partName,
    machineId: machine?.enabled ? machine.id : null,
    machineName: machine?.name ?? null,
    operatorName: operators.get(job.plan?.id) ?? null,
    chosen: Number(job === chosen?.job),
  }));
  return { ...(chosen ? await picker(reading)(chosen, person) : nothing), jobs };
}

export const counterEndpoints = [
  read(travellers.kit, kitAtCounter),
  read(hasToolLists, async ({ db }) => Number(await anyToolList(db))),
];
