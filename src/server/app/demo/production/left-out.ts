// A holder was lent for a job that has ended since, and is still at the machine.
import { tools } from '@shared/crib/tools';
import { found } from '@server/core/refusal';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { demoParts } from './order-book';

export async function* leaveAHolderOut(stage: Stage): Story {
  const { call, accounts, present, storeId: storeroomId } = stage;
  yield daysAgo(stage, 6, 9);
  const { stepId, operatorId } = await present.tx
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .select(['plan.stepId', 'plan.operatorId'])
    .where('part.drawingNumber', '=', demoParts.flange.drawingNumber)
    .where('plan.startAt', '<=', stage.now())
    .orderBy('plan.startAt', 'desc')
    .orderBy('plan.id')
    .executeTakeFirstOrThrow();
  const holders = present.tx.selectFrom('product').select('id').where('specification', '=', 'BT40-HC20-90');
  const productId = found(await holders.executeTakeFirst()).id;
  await call(accounts.attendant, tools.issue, { storeroomId, productId, quantity: 1, userId: operatorId, stepId });
}
