// The crib's list of jobs that are about to start, and their pick lists.
import { hour } from '@shared/core/time';
import { kits, usualHours, type KitState } from '@shared/tooling/kits';
import { productLabel } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import type { Job } from '@server/production/forecast/jobs';
import { planInScope } from '@server/production/order-access';
import { routeScope } from '@server/system/access/data-scope';
import { productsNamed } from '../need/need';
import { kitsOf, type Kit } from './kits';
import { picker } from './pick';

const startOf = ({ slot, plan }: Job) => slot?.startAt ?? plan?.startAt ?? 0;

function described({ db, scope, now }: Reading, some: readonly Kit[]) {
  const rows = some.map(({ job, state }) => ({
    planId: job.plan?.id ?? 0,
    startAt: startOf(job),
    // A job that has made pieces and now waits for more is listed for the time at which it goes on.
    started: Number(job.isStarted && startOf(job) <= now),
    state,
  }));
  return db
    .selectFrom(
      selectGiven(db, rows, { planId: 'integer', startAt: 'integer', started: 'integer', state: 'text' }).as('kit'),
    )
    .innerJoin('productionPlan as plan', 'plan.id', 'kit.planId')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .leftJoin('user as operator', 'operator.id', 'plan.operatorId')
    .select(['plan.id', 'kit.startAt', 'kit.started', 'kit.state', 'step.name as operation'])
    .select(['plan.orderId', 'productionOrder.code as orderCode', 'part.name as partName'])
    .select(['plan.machineId', 'machine.name as machineName', 'plan.operatorId', 'operator.nickName as operatorName'])
    .where(planInScope(scope));
}

const ofPlans = (reading: Reading, ids: readonly number[]) => {
  const wanted = new Set<number | undefined>(ids);
  return kitsOf(reading, ({ plan }) => wanted.has(plan?.id));
};

async function withShortages<Row extends { id: number; state: KitState }>(rows: Row[], reading: Reading) {
  const ids = rows.filter(({ state }) => state === 'short').map(({ id }) => id);
  const lacking = ids.length > 0 ? await ofPlans(reading, ids) : [];
  const items = new Map(lacking.map((kit) => [kit.job.plan?.id, kit.items.filter(({ short }) => short > 0)]));
  const products = await productsNamed(
    reading.db,
    [...items.values()].flat().map(({ productId }) => productId),
  );
  return rows.map((row) => {
    const names = items.get(row.id)?.map((one) => `${productLabel(found(products.get(one.productId)))} × ${one.short}`);
    return Object.assign(row, { shortOf: names?.join(', ') ?? '' });
  });
}

const starting = listing(
  kits.starting,
  {
    async query(reading, { hours = usualHours }) {
      const until = reading.now + hours * hour;
      const soon = await kitsOf(reading, (job) => !!job.plan && startOf(job) <= until);
      return described(
        reading,
        soon.filter(({ job, isComplete }) => !job.isStarted || !isComplete),
      );
    },
    order: ['startAt', 'id'],
  },
  withShortages,
);

/** From the places that serve each job's operator, or the caller where it has none. */
async function pickLists(reading: Reading, { ids }: { ids: number[] }) {
  const { db, actor } = reading;
  const some = await ofPlans(reading, ids);
  const rows = await described(reading, some).execute();
  const pick = picker({ ...reading, scope: await routeScope(db, actor, { ...kits.pickLists, scope: 'serving' }) });
  const sheets = [];
  for (const id of new Set(ids)) {
    const [row, kit] = [rows.find((one) => one.id === id), some.find(({ job }) => job.plan?.id === id)];
    const person = row && (await findRow(db, 'user', row.operatorId ?? actor.id));
    if (kit && person) sheets.push({ ...row, ...(await pick(kit, person)) });
  }
  return sheets;
}

export const startingEndpoints = [...starting.endpoints(kits.exportStarting), read(kits.pickLists, pickLists)];
