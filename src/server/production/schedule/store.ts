// Writes the schedule's changes to the plans, and remembers each so that its author can undo it.
import { sql } from 'kysely';
import type { MessageParams } from '@shared/core/i18n/messages';
import { day } from '@shared/core/time';
import { productionOrderStatus, type EventKind } from '@shared/production/flow';
import type { Work } from '@server/core/context';
import { batches, insertRow } from '@server/core/db/rows';
import type { Identified } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { ownerOf, userIdOf } from '../order-access';
import { fieldsOf, type PlanFields } from './moves';
import type { Order, Plan } from '../forecast/shop';

declare module '@server/core/db/schema' {
  interface Tables {
    /** Kept for a day. `plans` is a JSON list of `StoredPlan`. Only `userId` may undo it, and nobody if that is null. */
    scheduleChange: Identified & { userId: number | null; plans: string; at: number };
  }
}

type Stored = Omit<Plan, 'isMet' | 'reports'>;
type Owned = Pick<Order, 'id' | 'workOrderId' | 'orgId' | 'originatorId'>;

export interface PlanChange {
  order: Owned;
  stepId: number;
  /** As it was read, or null for a new plan. */
  plan: Stored | null;
  to: PlanFields;
}

export interface StoredPlan {
  id: number;
  orderId: number;
  /** Null if the change added it. */
  from: PlanFields | null;
  to: PlanFields;
  /** Its good and scrapped pieces then. */
  worked: number;
  /** The `planMove` that the change added. */
  moveId?: number;
}

/** One change of the schedule at a time. A new plan has no row to lock yet, so each locks the company's row. */
export async function lockSchedule({ tx }: Work) {
  await tx.selectFrom('org').select('id').where('parentId', 'is', null).forNoKeyUpdate().execute();
}

/** Locks these orders, and refuses if one of them or of their plans is no longer as it was read. */
export async function lockUnchanged(
  { tx }: Work,
  orders: readonly Order[],
  refusal = new Refusal('common.error.stale'),
) {
  for (const some of batches([...new Set(orders)].sort((a, b) => a.id - b.id))) {
    const ids = some.map(({ id }) => id);
    const locked = tx.selectFrom('productionOrder').select('version').where('id', 'in', ids).orderBy('id');
    const versions = await locked.forNoKeyUpdate().execute();
    const plans = await tx
      .selectFrom('productionPlan')
      .select(['id', 'version', 'good', 'scrap'])
      .where('orderId', 'in', ids)
      .execute();
    const stamp = (all: typeof plans) =>
      all
        .map(({ id, version, good, scrap }) => `${id} ${version} ${good} ${scrap}`)
        .sort()
        .join();
    const isSame =
      some.every(({ version }, index) => versions[index]?.version === version) &&
      stamp(plans) === stamp(some.flatMap(({ steps }) => steps.flatMap((step) => step.plans)));
    if (!isSame) throw refusal;
  }
}

export const writePlan = ({ tx }: Work, id: number, fields: PlanFields) =>
  tx
    .updateTable('productionPlan')
    .set({ ...fields, version: sql`version + 1` })
    .where('id', '=', id)
    .execute();

async function changePlan(work: Work, plan: Stored, to: PlanFields): Promise<StoredPlan> {
  const { id, orderId, machineId } = plan;
  const worked = plan.good + plan.scrap;
  await writePlan(work, id, to);
  // Work that is reported late must still find the machine that did it.
  const leaves = to.machineId !== machineId && (plan.startAt < work.now || worked > 0);
  const moveId = leaves ? await insertRow(work.tx, 'planMove', { planId: id, machineId, until: work.now }) : undefined;
  return { id, orderId, from: fieldsOf(plan), to, worked, moveId };
}

async function addPlans({ tx }: Work, changes: readonly PlanChange[]) {
  const added: StoredPlan[] = [];
  for (const some of batches(changes, 200)) {
    const values = some.map(({ order, stepId, to }) => ({ ...to, orderId: order.id, stepId }));
    for (const plan of await tx.insertInto('productionPlan').values(values).returningAll().execute())
      added.push({ id: plan.id, orderId: plan.orderId, from: null, to: fieldsOf(plan), worked: 0 });
  }
  for (const ids of batches([...new Set(added.map(({ orderId }) => orderId))]))
    await tx
      .updateTable('productionOrder')
      .set({ status: productionOrderStatus.underway, version: sql`version + 1` })
      .where('id', 'in', ids)
      .where('status', '=', productionOrderStatus.toPlan)
      .where(
        sql<boolean>`not exists (select 1 from "orderStep" as step where step."orderId" = "productionOrder".id
          and step."supplierId" is null and not exists (
            select 1 from "productionPlan" as plan where plan."orderId" = step."orderId" and plan."stepId" = step.id))`,
      )
      .execute();
  return added;
}

/** Tells the screens of those who own these orders, and of the workshops and operators that have or had their plans. */
export async function announce({ tx, changed }: Work, orders: readonly Owned[], plans: readonly StoredPlan[]) {
  for (const order of orders) changed('production', ownerOf(order));
  const machines = await tx.selectFrom('machine').select(['id', 'orgId']).execute();
  const orgOf = new Map(machines.map(({ id, orgId }) => [id, orgId]));
  for (const { machineId, operatorId } of plans.flatMap(({ from, to }) => (from ? [from, to] : to)))
    changed('production', { orgId: orgOf.get(machineId) ?? null, ownerId: operatorId });
}

/** These plans as they are now stored, for an edit's answer. */
export async function placedPlans({ tx }: Work, plans: readonly StoredPlan[]) {
  const placed = [];
  for (const ids of batches(plans.map(({ id }) => id)))
    placed.push(...(await tx.selectFrom('productionPlan').selectAll().where('id', 'in', ids).orderBy('id').execute()));
  return placed;
}

export interface Storing {
  /** The line for the history of the order that the change was made on. The others get one that counts their plans. */
  event?: { order: Owned; kind: EventKind; facts: MessageParams };
  /** False where more than plans changed. */
  isUndoable: boolean;
}

/** The caller has checked the changes, and holds the schedule's lock and the orders'. */
export async function storeChanges(work: Work, changes: readonly PlanChange[], { event, isUndoable }: Storing) {
  const { tx, now, actor } = work;
  if (changes.length === 0) return { plans: [], added: [], moved: 0, undoId: null };
  const moved: StoredPlan[] = [];
  for (const { plan, to } of changes) if (plan) moved.push(await changePlan(work, plan, to));
  const added = await addPlans(
    work,
    changes.filter(({ plan }) => !plan),
  );

  const lines = [...Map.groupBy(changes, ({ order }) => order.workOrderId)].map(([workOrderId, own]) => {
    const kept = own.filter(({ plan }) => plan).length;
    const counted = { kind: 'scheduled', facts: { added: own.length - kept, moved: kept } } as const;
    const { kind, facts } = event?.order.workOrderId === workOrderId ? event : counted;
    return { workOrderId, kind, facts: JSON.stringify(facts), note: '', actorName: actor.name, at: now };
  });
  for (const some of batches(lines)) await tx.insertInto('productionEvent').values(some).execute();
  const plans = [...moved, ...added];
  await announce(
    work,
    changes.map(({ order }) => order),
    plans,
  );

  const userId = isUndoable ? userIdOf(work) : null;
  await tx
    .deleteFrom('scheduleChange')
    .where('at', '<', now - day)
    .execute();
  const id = await insertRow(tx, 'scheduleChange', { userId, plans: JSON.stringify(plans), at: now });
  return { plans, added, moved: moved.length, undoId: userId === null ? null : id };
}
