// What was taken for an operation, in this revision of its part and the earlier ones.
import { sql } from 'kysely';
import { survivorOf } from '@server/catalogue/merged';
import type { Db } from '@server/core/db/schema';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { notVoided } from '@server/stock/ledger/movements';

/** Older runs tell of tools that the shop may have long given up. */
const mostRuns = 50;

interface Take {
  orderId: number | null;
  stepId: number | null;
  machineId: number | null;
  occurredAt: number;
}

/** Makes a function that finds the operation of a take that names none: that which its order had on its machine nearest in time. */
async function stepFinder(db: Db, orderIds: readonly number[]) {
  const columns = ['orderId', 'stepId', 'machineId', 'startAt', 'endAt'] as const;
  const reports = db.selectFrom('outputReport').select(columns).where('voidedAt', 'is', null);
  const plans = db.selectFrom('productionPlan').select(columns);
  // What was reported goes before what was only planned.
  const work = [
    ...(await reports.where('orderId', 'in', orderIds).orderBy('id').execute()),
    ...(await plans.where('orderId', 'in', orderIds).orderBy('id').execute()),
  ];
  const workAt = Map.groupBy(work, ({ orderId, machineId }) => `${orderId} ${machineId}`);
  const steps = db.selectFrom('orderStep').select(['id', 'orderId']).where('supplierId', 'is', null);
  const inHouse = Map.groupBy(await steps.where('orderId', 'in', orderIds).execute(), ({ orderId }) => orderId);

  return ({ orderId, stepId, machineId, occurredAt }: Take) => {
    if (stepId) return stepId;
    const [only, second] = inHouse.get(orderId ?? 0) ?? [];
    if (!second) return only?.id;
    const distance = ({ startAt, endAt }: (typeof work)[number]) =>
      Math.max(startAt - occurredAt, occurredAt - endAt, 0);
    const there = machineId ? (workAt.get(`${orderId} ${machineId}`) ?? []) : [];
    return there.toSorted((a, b) => distance(a) - distance(b))[0]?.stepId;
  };
}

/** Oldest first, each with the step that it was for. A refund for a wrong take has a negative quantity. */
export async function pastTakes(db: Db, operationIds: readonly number[]) {
  const recent = db
    .selectFrom('orderStep')
    .where('operationId', 'in', operationIds)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('movement')
          .select('movement.id')
          .where(isChargedTo('orderId', sql`("orderStep"."orderId")`)),
      ),
    )
    .orderBy('orderStep.id', 'desc')
    .limit(mostRuns);
  const steps = await recent.select(['id', 'orderId', 'good', 'scrap']).execute();
  if (steps.length === 0) return { takes: [], unplaced: 0 };

  const stepOf = await stepFinder(
    db,
    steps.map(({ orderId }) => orderId),
  );
  const movements = await db
    .selectFrom('movement')
    .select(['action', 'quantity', 'occurredAt', survivorOf('movement.productId').as('productId')])
    .select([
      chargedTo('orderId').as('orderId'),
      chargedTo('stepId').as('stepId'),
      chargedTo('machineId').as('machineId'),
    ])
    .where(isChargedTo('orderId', recent.select('orderStep.orderId')))
    .where((eb) => eb.or([eb('action', '=', 'take'), eb('charge', '<', 0)]))
    .where(notVoided)
    .orderBy('occurredAt')
    .orderBy('movement.id')
    .execute();

  let unplaced = 0;
  const takes = movements.flatMap(({ action, quantity, productId, ...take }) => {
    const stepId = stepOf(take);
    if (!stepId && action === 'take') unplaced += 1;
    const step = steps.find(({ id }) => id === stepId);
    return step ? { step, productId, quantity: action === 'take' ? quantity : -quantity, at: take.occurredAt } : [];
  });
  return { takes, unplaced };
}
