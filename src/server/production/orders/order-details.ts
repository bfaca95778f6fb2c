import { sql } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import type { Reading } from '@server/core/context';
import { asLotRows } from '../lots/lot-rows';
import { followedOrders, lotsOf } from '../queues';
import { stepsOf } from '../order-access';
import { orderRows } from './order-list';
import { timelineOf } from './timeline';

export async function orderDetails(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const order = await orderRows.one(reading, id);
  const plans = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .innerJoin('user', 'user.id', 'plan.operatorId')
    .selectAll('plan')
    .select(['machine.name as machineName', 'user.nickName as operatorName'])
    .where('plan.orderId', '=', id)
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  const steps = (await stepsOf(db, id)).map((step) =>
    Object.assign(step, { plans: plans.filter(({ stepId }) => stepId === step.id) }),
  );
  const timeline = await timelineOf(reading, order.workOrderId);
  const pause =
    order.status === productionOrderStatus.paused ? timeline.find(({ kind }) => kind === 'paused') : undefined;
  return { ...order, steps, timeline, pauseReason: pause?.note ?? '' };
}

export const orderLots = (reading: Reading, { id }: { id: number }) =>
  asLotRows(lotsOf(followedOrders(reading)).where('lot.orderId', '=', id))
    .orderBy('lot.id', 'desc')
    .execute();

export async function orderByCode(reading: Reading, { code }: { code: string }) {
  const order = await followedOrders(reading)
    .select('productionOrder.id')
    .where(sql`lower("productionOrder".code)`, '=', sql`lower(${code})`)
    .executeTakeFirst();
  return { id: order?.id ?? null };
}
