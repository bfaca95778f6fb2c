// Whether open orders will be late, from their plans and the pace of their reports. It knows nothing of other orders'
// claims on a machine, nor of the time that inspection takes. docs/production.md gives the rules and an example.
import { sql } from 'kysely';
import type * as z from 'zod';
import { day, formatDate, years } from '@shared/core/time';
import { daysUntil } from '@shared/production/figures';
import { productionOrderStatus } from '@shared/production/flow';
import { paceDays, verdictOf, type outlook, type OutlookReason } from '@shared/production/outlook';
import { lostAfter } from '@shared/production/quantities';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { todayOf, total } from '../figures';
import { made, metPlan, unfinished } from '../plan-done';

type Outlook = z.output<typeof outlook>;

/** `late` and `goodParts` are those of `figures.ts`. */
interface OpenOrder {
  id: number;
  status: number;
  quantity: number;
  rejected: number;
  dueDate: string;
  late: number;
  goodParts: number;
}

/** Each operation of these orders in its sequence, with its unfinished plans and its recent output. */
async function workOf({ db, now }: Reading, orderIds: number[]) {
  const steps = await db
    .selectFrom('orderStep')
    .select(['id', 'orderId', 'good', 'scrap', 'rejected'])
    .where('orderId', 'in', orderIds)
    .orderBy('sequence')
    .execute();
  const plans = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .select(['plan.stepId', 'plan.startAt', 'plan.endAt', 'plan.quantity', 'plan.good', made.as('made')])
    .where('plan.orderId', 'in', orderIds)
    .where(unfinished(now))
    // Scrap reopens a plan that was met, but once its time is up nobody has planned when to make those pieces.
    .where((eb) => eb.or([eb('plan.endAt', '>', now), eb.not(metPlan('plan', now))]))
    .execute();
  const output = await db
    .selectFrom('outputReport')
    .select(['stepId', total(sql`good`).as('pieces'), sql<number>`min("startAt")`.as('since')])
    .where('orderId', 'in', orderIds)
    .where('voidedAt', 'is', null)
    .where('endAt', '>', now - paceDays * day)
    .where('good', '>', 0)
    .groupBy('stepId')
    .execute();
  const plansOf = Map.groupBy(plans, ({ stepId }) => stepId);
  const outputOf = new Map(output.map((recent) => [recent.stepId, recent]));
  return steps.map((step) => Object.assign(step, { plans: plansOf.get(step.id) ?? [], recent: outputOf.get(step.id) }));
}

type Step = Awaited<ReturnType<typeof workOf>>[number];

const toTenth = (value: number) => Math.round(value * 10) / 10;
const lastDate = Date.UTC(years.last, 0, 1);

/** Under a day of reports says nothing of the nights, so it gives no pace. The days are rounded as they are shown. */
function paceOf({ recent }: Step, now: number) {
  if (!recent || now - recent.since < day) return null;
  const days = toTenth((now - recent.since) / day);
  return { pieces: recent.pieces, days, perDay: toTenth(recent.pieces / days) };
}

/** When an operation's `left` pieces will be made, if it starts `delay` later than planned. Null if that is unknown. */
function endOf(step: Step, left: number, delay: number, now: number) {
  const { plans, recent } = step;
  const begun = plans.filter(({ startAt, good }) => startAt <= now || good > 0);
  const pace = begun.length > 0 ? paceOf(step, now) : null;
  const planned = Math.max(...plans.map(({ endAt }) => endAt)) + delay;
  if (pace) {
    const paced = Math.min(now + (left / pace.pieces) * pace.days * day, lastDate);
    return { pace, endAt: begun.length < plans.length ? Math.max(paced, planned - delay) : paced };
  }
  // A plan is believed until its time is up, or until it has gone a day without any output.
  const isSilent = !recent && plans.some(({ startAt }) => startAt + delay < now - day);
  return { pace, endAt: planned <= now || isSilent ? null : Math.min(planned, lastDate) };
}

function operationsOf(order: OpenOrder, steps: readonly Step[], now: number) {
  // No operation ends before the one before it, and one that has no pace of its own is put off by as much.
  let [delay, earliest] = [0, now];
  return steps.map((step, index) => {
    const lost = lostAfter(order, steps, index);
    const left = Math.max(order.quantity - (step.good - lost), 0);
    const plans = left > 0 ? step.plans : [];
    const planned = plans.reduce((sum, plan) => sum + Math.max(plan.quantity - plan.made, 0), 0);
    const counts = { stepId: step.id, left, unplanned: Math.max(left - planned, 0) };
    if (plans.length === 0) return { ...counts, plannedUntil: null, pace: null, endAt: null };

    const plannedUntil = Math.max(...plans.map(({ endAt }) => endAt));
    const { pace, endAt } = endOf(step, left, delay, now);
    if (endAt === null) return { ...counts, plannedUntil, pace, endAt };
    earliest = Math.max(earliest, endAt);
    delay = Math.max(earliest - plannedUntil, 0);
    return { ...counts, plannedUntil, pace, endAt: earliest };
  });
}

type Operation = ReturnType<typeof operationsOf>[number];

const isUnplanned = ({ unplanned }: Operation) => unplanned > 0;
const isUnreported = ({ left, endAt }: Operation) => left > 0 && endAt === null;

interface Finding {
  reason: OutlookReason;
  about?: Operation;
  endAt?: number | null;
}

function findingOf(order: OpenOrder, operations: readonly Operation[], dayOf: (endAt: number) => string): Finding {
  const latest = (end: 'plannedUntil' | 'endAt') => operations.toSorted((a, b) => (a[end] ?? 0) - (b[end] ?? 0)).at(-1);
  const isPastDue = (endAt: number | null | undefined) => endAt != null && dayOf(endAt) > order.dueDate;
  const [lastPlanned, endAt] = [latest('plannedUntil'), latest('endAt')?.endAt];
  const [unplanned, unreported] = [operations.find(isUnplanned), operations.find(isUnreported)];
  const hasPace = operations.some(({ pace }) => pace);

  if (order.late) return { reason: 'pastDue' };
  if (order.goodParts >= order.quantity) return { reason: 'allMade' };
  if (isPastDue(lastPlanned?.plannedUntil))
    return { reason: 'planEndsLate', about: lastPlanned, endAt: lastPlanned?.plannedUntil };
  if (order.status === productionOrderStatus.paused) return { reason: 'paused' };
  if (isPastDue(endAt)) {
    const putOff = operations.find((one) => (one.endAt ?? 0) > (one.plannedUntil ?? 0));
    return hasPace ? { reason: 'slowPace', endAt } : { reason: 'outOfOrder', about: putOff, endAt };
  }
  if (unplanned) return { reason: 'unplanned', about: unplanned };
  if (unreported) return { reason: 'unreported', about: unreported };
  return hasPace ? { reason: 'byPace', endAt } : { reason: 'byPlan', endAt: lastPlanned?.plannedUntil };
}

function judge(order: OpenOrder, steps: readonly Step[], reading: Reading): Outlook {
  // What ends at midnight belongs to the day before.
  const dayOf = (endAt: number) => formatDate(endAt - 1, reading.settings.timeZone);
  const operations = operationsOf(order, steps, reading.now);
  const { reason, about, endAt } = findingOf(order, operations, dayOf);
  const verdict = verdictOf[reason];

  // A pause leaves every end open, and an operation with an open end those after it. A risk shows its sums all the same.
  const isOpenEnded = (index: number) =>
    order.status === productionOrderStatus.paused ||
    (verdict !== 'atRisk' && operations.slice(0, index + 1).some((one) => isUnplanned(one) || isUnreported(one)));
  return {
    verdict,
    reason,
    stepId: about?.stepId ?? null,
    endsOn: endAt == null ? null : dayOf(endAt),
    daysToDue: daysUntil(order.dueDate, todayOf(reading)),
    operations: operations.map((one, index) => ({
      ...one,
      expectedOn: one.endAt === null || isOpenEnded(index) ? null : dayOf(one.endAt),
    })),
  };
}

/** The outlook of each of these open orders, by its id. */
export async function outlooksOf(reading: Reading, orders: readonly OpenOrder[]) {
  const outlooks = new Map<number, Outlook>();
  for (const some of batches(orders)) {
    const ids = some.map(({ id }) => id);
    const stepsOf = Map.groupBy(await workOf(reading, ids), ({ orderId }) => orderId);
    for (const order of some) outlooks.set(order.id, judge(order, stepsOf.get(order.id) ?? [], reading));
  }
  return outlooks;
}
