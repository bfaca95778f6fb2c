import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { openProductionOrderStatuses, productionOrderStatus } from '@shared/production/flow';
import type { planning } from '@shared/production/planning';
import { mostGood } from '@shared/production/quantities';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, insertRow, isReferenced, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { chosenStaff } from '@server/system/users/outsiders';
import {
  announceToWorkshops,
  lockOrder,
  recordEvent,
  requireAllowed,
  stepsOf,
  type ProductionOrder,
} from '../order-access';
import { hasOutput, statusByPlans } from '../orders/order-changes';
import { isDone } from '../plan-done';
import { requireAble } from './able-machines';

type Plan = Row<'productionPlan'>;
type Assignment = Pick<Plan, 'stepId' | 'machineId' | 'operatorId' | 'quantity'>;

/** The plan as it is once its order is locked. */
async function lockPlan(work: Work, id: number) {
  const seen = found(await findRow(work.tx, 'productionPlan', id));
  const order = await lockOrder(work, seen.orderId, { orgId: null, ownerId: seen.operatorId });
  return { order, plan: found(await findRow(work.tx, 'productionPlan', id)) };
}

async function checked(
  work: Work,
  order: ProductionOrder,
  { stepId, machineId, operatorId, quantity }: Assignment,
  before?: Plan,
) {
  const { tx, scope, settings } = work;
  const steps = await stepsOf(tx, order.id);
  const index = steps.findIndex(({ id }) => id === stepId);
  const step = steps[index];
  if (!step) throw new Refusal('common.error.choiceGone', {}, { field: 'stepId' });
  if (step.supplierId !== null)
    throw new Refusal('productionPlan.error.outsourced', { operation: step.name }, { field: 'stepId' });
  const machine = await chosenRow(tx, 'machine', machineId, 'machineId');
  const operator = operatorId === null ? null : await chosenStaff(tx, operatorId, 'operatorId');
  if (machineId !== before?.machineId) {
    scope.require(machine);
    await requireAble(work, step, machine);
  }
  if (operator && operatorId !== before?.operatorId) scope.require({ orgId: operator.orgId, ownerId: operatorId });

  const others = await tx
    .selectFrom('productionPlan')
    .select('quantity')
    .where('stepId', '=', stepId)
    .where('id', '!=', before?.id ?? 0)
    .execute();
  const room = others.reduce(
    (left, other) => left - other.quantity,
    mostGood(order, steps, index, settings.percentOver),
  );
  if (quantity > Math.max(room, before?.quantity ?? 0))
    throw new Refusal(
      'production.error.overPlanned',
      { operation: step.name, room: Math.max(room, 0) },
      { field: 'quantity' },
    );
  return { operation: step.name, machine: machine.name, operator: operator?.nickName ?? '', quantity };
}

/** Sets the order's status by its plans. */
export async function followPlans(work: Work, order: ProductionOrder) {
  const status = await statusByPlans(work, order);
  if (order.status !== productionOrderStatus.paused && status !== order.status)
    await saveEdit(work.tx, 'productionOrder', { id: order.id }, { status });
}

/** The unfinished plans of open orders that share a machine and some time with any of these. */
const overlapsWith = ({ tx, now }: Work, ids: number[]) =>
  tx
    .selectFrom('productionPlan as mine')
    .innerJoin('productionPlan as other', 'other.machineId', 'mine.machineId')
    .innerJoin('productionOrder', 'productionOrder.id', 'other.orderId')
    .innerJoin('machine', 'machine.id', 'other.machineId')
    .select([
      'other.id as planId',
      'productionOrder.code as orderCode',
      'machine.name as machineName',
      'other.startAt',
      'other.endAt',
    ])
    .distinct()
    .where('mine.id', 'in', ids)
    .where(sql<SqlBool>`other.id <> mine.id and other."startAt" < mine."endAt" and other."endAt" > mine."startAt"`)
    .where((eb) => eb.not(isDone('other', now)))
    .where('productionOrder.status', 'in', openProductionOrderStatuses)
    .orderBy('other.startAt')
    .orderBy('other.id')
    .execute();

export async function addPlans(work: Work, { orderId, plans }: Parsed<typeof planning.add>) {
  const order = await lockOrder(work, orderId);
  requireAllowed(order, 'plan');
  const ids: number[] = [];
  for (const form of plans) {
    const plan = { ...form, operatorId: form.operatorId ?? null };
    const facts = await checked(work, order, plan);
    const id = await insertRow(work.tx, 'productionPlan', { ...plan, orderId });
    ids.push(id);
    await recordEvent(work, order, plan.operatorId ? 'planned' : 'plannedOpen', facts);
  }
  await followPlans(work, order);
  return { ids, overlaps: await overlapsWith(work, ids) };
}

/** What an edit stores. Once its times or quantity are set by hand, a plan's length is no longer the schedule's. */
function edited({ settings }: Work, plan: Plan, form: Omit<Parsed<typeof planning.edit>, 'id' | 'version'>) {
  const { machineId, operatorId = plan.operatorId, quantity, startAt, endAt } = form;
  // A time that is sent back as it was shown may differ from the stored one, by milliseconds or by autumn's repeated hour.
  const asShown = (times: typeof form) =>
    [times.startAt, times.endAt].map((at) => formatTime(at, settings.timeZone)).join();
  const isSameWork = quantity === plan.quantity && asShown(form) === asShown(plan);
  const byHand = { startAt, endAt, basis: 'hand', workSeconds: null } as const;
  return { machineId, operatorId, quantity, ...(!isSameWork && byHand) };
}

export async function editPlan(work: Work, { id, version, ...sent }: Parsed<typeof planning.edit>) {
  const { order, plan } = await lockPlan(work, id);
  requireAllowed(order, 'plan');
  const form = edited(work, plan, sent);
  const facts = await checked(work, order, { ...form, stepId: plan.stepId }, plan);
  await announceToWorkshops(work, order);
  await saveEdit(work.tx, 'productionPlan', { id, version }, form);
  const hasBegun = plan.startAt < work.now || plan.good + plan.scrap > 0;
  if (hasBegun && form.machineId !== plan.machineId)
    await work.tx.insertInto('planMove').values({ planId: id, machineId: plan.machineId, until: work.now }).execute();
  await recordEvent(work, order, form.operatorId ? 'replanned' : 'replannedOpen', facts);
  return { overlaps: await overlapsWith(work, [id]) };
}

export async function removePlan(work: Work, { id }: { id: number }) {
  const { tx } = work;
  const { order, plan } = await lockPlan(work, id);
  requireAllowed(order, 'plan');
  if (await isReferenced(tx, 'outputReport', 'planId', id)) throw new Refusal('production.error.planHasOutput');
  await announceToWorkshops(work, order);
  await tx.deleteFrom('productionPlan').where('id', '=', id).execute();
  if (!(await isReferenced(tx, 'productionPlan', 'stepId', plan.stepId)) && (await hasOutput(work, order)))
    throw new Refusal('production.error.lastPlan', { code: order.code });
  await followPlans(work, order);
  await recordEvent(work, order, 'unplanned', {
    operation: found(await findRow(tx, 'orderStep', plan.stepId)).name,
    quantity: plan.quantity,
  });
}
