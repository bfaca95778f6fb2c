import { sql, type Expression, type SqlBool } from 'kysely';
import { openCabinetOrderStatuses } from '@shared/crib/order-flow';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { userIdOf } from './order';

export const partyIs = (userId: number) =>
  sql<SqlBool>`("workOrder"."receiverId" = ${userId} or ("workOrder".type = 'handOver' and "workOrder"."holderId" = ${userId}))`;

/** Those within scope, and those that the caller has to carry out, wherever they are. */
export const visibleOrders = (reading: Reading) =>
  reading.db
    .selectFrom('workOrder')
    .where((eb) =>
      eb.or([
        reading.scope.filter(eb.ref('workOrder.orgId'), eb.ref('workOrder.originatorId')),
        partyIs(userIdOf(reading)),
      ]),
    );

export const linesWithPlans = (db: Db) =>
  db.selectFrom('workOrderLine as line').leftJoin('fillPlan as plan', 'plan.id', 'line.planId');

export const lineDone = sql<number>`coalesce(plan.loaded, line.done)`;

const asFlag = (test: Expression<SqlBool>) => sql<number>`case when ${test} then 1 else 0 end`;

export function describedOrders(reading: Reading) {
  const total = (figure: Expression<number>) =>
    linesWithPlans(reading.db)
      .select(sql<number>`sum(${figure})`.as('total'))
      .where('line.workOrderId', '=', sql<number>`"workOrder".id`)
      .$asScalar()
      .$notNull();
  return visibleOrders(reading)
    .innerJoin('cabinet', 'cabinet.id', 'workOrder.cabinetId')
    .innerJoin('user as receiver', 'receiver.id', 'workOrder.receiverId')
    .leftJoin('user as holder', 'holder.id', 'workOrder.holderId')
    .selectAll('workOrder')
    .select(['cabinet.name as cabinetName', 'receiver.nickName as receiverName', 'holder.nickName as holderName'])
    .select((eb) => [
      asFlag(eb('workOrder.status', 'in', openCabinetOrderStatuses)).as('open'),
      asFlag(eb('workOrder.abnormalCause', 'is not', null)).as('abnormal'),
      asFlag(partyIs(userIdOf(reading))).as('mine'),
      total(sql<number>`line.quantity`).as('quantity'),
      total(lineDone).as('done'),
    ]);
}

export const orderRows = listing(cabinetOrders.list, { query: describedOrders, order: [['id', 'desc']] });
