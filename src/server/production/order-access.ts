// Everything that is booked on an order, its plans or its lots locks the order first, so bookings happen one at a time.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { MessageParams } from '@shared/core/i18n/messages';
import {
  openProductionOrderStatuses,
  productionOrderFlow,
  productionOrderStatus,
  productionOrderStatuses,
  type EventKind,
  type ProductionOrderAction,
} from '@shared/production/flow';
import type { Ownership, Scope } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, lockRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

export type ProductionOrder = Row<'productionOrder'>;
type Demand = Pick<ProductionOrder, 'orgId' | 'originatorId'>;

export const ownerOf = ({ orgId, originatorId }: Demand) => ({ orgId, ownerId: originatorId });

/** Of the production order that a query knows as `table`. */
export const orderIsOpen = (table = 'productionOrder') =>
  sql<SqlBool>`${sql.table(table)}.status in (${sql.join(openProductionOrderStatuses.map((status) => sql.lit(status)))})`;

export const orderInScope = (scope: Scope) =>
  scope.filter(sql<number>`"productionOrder"."orgId"`, sql<number | null>`"productionOrder"."originatorId"`);

const machineInScope = (scope: Scope, machineId: string) =>
  sql<SqlBool>`${sql.ref(machineId)} in (select place.id from machine as place where ${scope.filter(sql<number>`place."orgId"`)})`;

/** The plan is on one of the scope's machines, or was. */
const plannedInScope = (scope: Scope, plan: string) => sql<SqlBool>`(${machineInScope(scope, `${plan}.machineId`)}
  or ${sql.table(plan)}.id in (select move."planId" from "planMove" as move where ${machineInScope(scope, 'move.machineId')}))`;

const orElse = (scope: Scope, ...others: Expression<SqlBool>[]) =>
  scope.isEverything ? orderInScope(scope) : sql<SqlBool>`(${sql.join([orderInScope(scope), ...others], sql` or `)})`;

/** A plan is seen with its order, by its operator, and by the workshops whose machines it is or was on. */
export const planInScope = (scope: Scope) =>
  orElse(
    scope,
    scope.filter(sql<number>`"productionOrder"."orgId"`, sql<number>`plan."operatorId"`),
    plannedInScope(scope, 'plan'),
  );

/** A report is seen with its order, by its operator, and by the workshop whose machine did the work. */
export const reportInScope = (scope: Scope) =>
  orElse(scope, scope.filter(sql<number>`report."orgId"`, sql<number>`report."operatorId"`));

/**
 * A workshop also follows others' orders: while they are planned on its machines, and for good once it has worked on them.
 * Those still to plan are only their own planners' queue.
 */
export const orderFollowed = (scope: Scope) =>
  orElse(
    scope,
    sql<SqlBool>`("productionOrder".status in (${sql.lit(productionOrderStatus.underway)}, ${sql.lit(productionOrderStatus.paused)})
      and exists (select 1 from "productionPlan" as job
        where job."orderId" = "productionOrder".id and ${machineInScope(scope, 'job.machineId')}))`,
    sql<SqlBool>`exists (select 1 from "outputReport" as done where done."orderId" = "productionOrder".id
      and done."voidedAt" is null and ${scope.filter(sql<number>`done."orgId"`)})`,
  );

/** Refuses unless the caller sees one of these orders, or a plan of one. */
export async function requireOrderSeen({ db, scope }: Reading, column: 'id' | 'partId', value: number) {
  const orders = db
    .selectFrom('productionOrder')
    .select('productionOrder.id')
    .where(`productionOrder.${column}`, '=', value)
    .limit(1);
  const planned = orders.innerJoin('productionPlan as plan', 'plan.orderId', 'productionOrder.id');
  const isSeen =
    (await orders.where(orderFollowed(scope)).executeTakeFirst()) ??
    (await planned.where(planInScope(scope)).executeTakeFirst());
  if (!isSeen) throw new Refusal('common.error.outOfScope', {}, { code: 403 });
}

/** `others` are those who may act although the order is not theirs, such as a plan's operator. */
export async function lockOrder({ tx, scope }: Work, id: number, ...others: Ownership[]): Promise<ProductionOrder> {
  const order = await lockRow(tx, 'productionOrder', id);
  if (!others.some((other) => scope.covers(other))) scope.require(ownerOf(order));
  return order;
}

/** The organization that is to make an order. "Own data" may name one's own, and no other. */
export async function requireWorkshop({ db, scope, actor }: Reading, orgId: number) {
  await chosenRow(db, 'org', orgId, 'orgId');
  scope.require({ orgId, ownerId: orgId === actor.orgId ? actor.id : null });
}

export function requireAllowed(
  { code, status }: Pick<ProductionOrder, 'code' | 'status'>,
  action: ProductionOrderAction,
) {
  if (productionOrderFlow[status].includes(action)) return;
  const params = {
    code,
    status: { key: productionOrderStatuses.label(`${status}`) },
    action: { key: `production.verb.${action}` },
  } as const;
  throw new Refusal('production.error.wrongStatus', params);
}

export const stepsOf = (db: Db, orderId: number) =>
  db.selectFrom('orderStep').selectAll().where('orderId', '=', orderId).orderBy('sequence').execute();

export const userIdOf = ({ actor }: Work) => (actor.kind === 'user' ? actor.id : null);

export const bookedBy = (work: Work) => ({ actorId: userIdOf(work), actorName: work.actor.name, bookedAt: work.now });

const workshopsAndOperators = (db: Db, workOrderId: number) => {
  const orderId = db.selectFrom('productionOrder').select('id').where('workOrderId', '=', workOrderId);
  return db
    .selectFrom('productionPlan as plan')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .select(['machine.orgId', 'plan.operatorId as ownerId'])
    .where('plan.orderId', '=', orderId)
    .union(db.selectFrom('outputReport').select(['orgId', 'operatorId as ownerId']).where('orderId', '=', orderId))
    .execute();
};

/** Tells the operators and workshops that see an order's work. Call it also before a change that hides the order from one of them. */
export async function announceToWorkshops({ tx, changed }: Work, { workOrderId }: { workOrderId: number }) {
  for (const owner of await workshopsAndOperators(tx, workOrderId)) changed('production', owner);
}

/** Adds a line to the timeline, and tells every screen that may see the order. */
export async function recordEvent(
  work: Work,
  about: Demand & { workOrderId: number },
  kind: EventKind,
  facts: MessageParams = {},
  note = '',
) {
  const event = {
    workOrderId: about.workOrderId,
    kind,
    facts: JSON.stringify(facts),
    note,
    actorName: work.actor.name,
    at: work.now,
  };
  await work.tx.insertInto('productionEvent').values(event).execute();
  work.changed('production', ownerOf(about));
  await announceToWorkshops(work, about);
}
