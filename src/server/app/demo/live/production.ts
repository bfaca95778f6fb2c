// The machines keep to their plans. A visitor's own orders, and the lots that wait for one, are left alone.
import { sql } from 'kysely';
import { day, formatDate, formatTime, hour } from '@shared/core/time';
import { productionDayAt } from '@shared/plant/production-day';
import { productionOrderStatus } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { partRequestActions } from '@shared/production/part-request-actions';
import { planning } from '@shared/production/planning';
import { waitingAt } from '@shared/production/quantities';
import { reporting } from '@shared/production/reporting';
import { productionPlans } from '@shared/production/plans';
import { demoAccounts } from '@shared/system/demo';
import type { Reading } from '@server/core/context';
import { readMeta } from '@server/core/db/meta';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { workCalendarOf } from '@server/plant/work-calendar';
import { total } from '@server/production/figures';
import { stepsOf } from '@server/production/order-access';
import { checksAround } from './checks';
import type { Scene } from './scene';

/** The note by which the live shop knows its own orders. */
const repeatOrder = '框架订单滚动下达';

const isLastStep = sql<number>`case when exists (select 1 from "orderStep" as later
  where later."orderId" = step."orderId" and later.sequence > step.sequence) then 0 else 1 end`;

const plans = (db: Db) =>
  db
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder as order', 'order.id', 'plan.orderId')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .leftJoin('user', 'user.id', 'plan.operatorId');

/** For a plan without an operator, as the schedule makes them: one of the people of its machine's workshop. */
export async function machinistOf(db: Db, machineId: number) {
  const person = await db
    .selectFrom('outputReport as report')
    .innerJoin('machine', 'machine.orgId', 'report.orgId')
    .innerJoin('user', 'user.id', 'report.operatorId')
    .select('user.id')
    .where((eb) => eb.and({ 'machine.id': machineId, 'user.enabled': 1 }))
    .where('user.userName', 'not in', demoAccounts)
    .orderBy((eb) => eb('report.machineId', '=', machineId), 'desc')
    .orderBy('report.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return person?.id;
}

/** The running plans of the history's orders and of repeat orders, unless one of the demo's accounts is to report them. */
export async function ownPlans(db: Db, now: number) {
  const filledAt = Number(await readMeta(db, 'demoFilled'));
  const running = await plans(db)
    .selectAll('plan')
    .select(['step.seconds', 'step.sequence', isLastStep.as('isLast')])
    .where('order.status', '=', productionOrderStatus.underway)
    .where((eb) => eb('plan.startAt', '<=', now).and('plan.endAt', '>', now))
    .where((eb) => eb('order.createdAt', '<=', filledAt).or('order.note', '=', repeatOrder))
    .where((eb) => eb('user.id', 'is', null).or('user.userName', 'not in', demoAccounts))
    .execute();
  const own = [];
  for (const plan of running) {
    const waiting = waitingAt(await stepsOf(db, plan.orderId), plan.sequence - 1);
    own.push({ ...plan, workable: Math.min(plan.quantity - plan.good, waiting) });
  }
  return own;
}

const paceOf = ({ quantity, startAt, endAt }: Record<'quantity' | 'startAt' | 'endAt', number>) =>
  quantity / (endAt - startAt);

export async function isAtWorkOf(reading: Pick<Reading, 'db' | 'settings' | 'now'>) {
  const { now } = reading;
  const { workingSpans, downtimes } = await workCalendarOf(reading);
  return (id: number) =>
    workingSpans(id, { from: now, until: now + 1 }).length > 0 &&
    !downtimes.some(({ machineId, from, until }) => machineId === id && from <= now && now < until);
}

/** How far a machine may get ahead of its plan. So there is something to report as soon as the demo opens. */
const lead = 2 * hour;

/** A few pieces on a running plan. Only today's share is made, so days on which the demo was closed are not made up. */
export async function reportOutput({ services, db, random, any, book }: Scene) {
  const [now, settings] = [services.clock(), await services.settings()];
  const today = productionDayAt(await calendarOf({ db, settings }), now);
  const isAtWork = await isAtWorkOf({ db, settings, now });
  const ready = [];
  for (const plan of await ownPlans(db, now)) {
    if (!isAtWork(plan.machineId)) continue;
    const { worked } = await db
      .selectFrom('outputReport')
      .select(total(sql`good + scrap`).as('worked'))
      .where((eb) => eb.and({ planId: plan.id, day: today.day }))
      .where('voidedAt', 'is', null)
      .executeTakeFirstOrThrow();
    const from = Math.max(today.from, plan.startAt);
    const due = Math.floor(paceOf(plan) * (Math.min(now + lead, today.until) - from));
    const behind = Math.min(due - worked, plan.workable);
    const isLastPiece = behind === 1 && plan.workable === 1;
    if (behind >= 2 || isLastPiece)
      ready.push({ ...plan, from, good: Math.min(Math.max(Math.ceil(behind / 4), 2), behind) });
  }
  // Only last operations move the boards.
  const last = ready.filter(({ isLast }) => isLast);
  const plan = any(last.length > 0 && random.chance(0.7) ? last : ready);
  const personId = plan && (plan.operatorId ?? (await machinistOf(db, plan.machineId)));
  if (!plan || !personId) return;

  const { id: planId, good, from, seconds } = plan;
  const startAt = formatTime(Math.max(now - good * seconds * 1000, from), settings.timeZone);
  const form = { planId, good, startAt, endAt: formatTime(now, settings.timeZone), note: '设备自动报工' };
  const inspector = await checksAround(db, plan);
  await book(async (call) => {
    await inspector.before(call);
    const { id, lotId } = await call(personId, reporting.report, form);
    await inspector.after(call, id, good);
    if (!lotId) return;
    // A lot that waited would announce new work to the visitor every minute.
    await call('inspector', lotActions.inspect, { lotId, accepted: good });
    await call('storekeeper', lotActions.stockIn, { lotId, quantity: good, location: '成品库 D-01' });
  });
}

/** Its lots have been stocked, and its time is up. */
async function closeRepeatOrder({ services, db, book }: Scene) {
  const order = await plans(db)
    .select(['order.id', 'order.reported'])
    .where((eb) => eb.and({ 'order.note': repeatOrder, 'order.status': productionOrderStatus.underway }))
    .where((eb) => eb('order.awaiting', '=', 0).and('order.rework', '=', 0))
    .whereRef('order.accepted', '=', 'order.stocked')
    .where('plan.endAt', '<', services.clock())
    .executeTakeFirst();
  if (!order) return;
  const closing = { id: order.id, reason: '余量并入下一批' };
  await book(async (call) => {
    if (order.reported > 0) await call('supervisor', orderActions.finish, closing);
    else await call('planner', orderActions.cancel, closing);
  });
}

/** Pieces a day, below which the shop asks for more work, and what one repeat order adds. */
const [leastOutput, repeatOutput] = [240, 200];
const repeatDays = 3;

/** Once the history's plans have run out, a delivered order of one operation is repeated on the same machine. */
export async function keepOrdersComing(scene: Scene) {
  const { services, db, any, book } = scene;
  await closeRepeatOrder(scene);
  const [now, { timeZone }] = [services.clock(), await services.settings()];
  const running = (await ownPlans(db, now)).filter(({ isLast, workable }) => isLast && workable > 0);
  if (running.reduce((sum, plan) => sum + paceOf(plan) * day, 0) >= leastOutput) return;

  const end = now + repeatDays * day;
  const busy = db.selectFrom('productionPlan').select('machineId').where('startAt', '<', end).where('endAt', '>', now);
  const earlier = any(
    await plans(db)
      .select(['order.partId', 'order.customer', 'order.orgId', 'plan.machineId', 'plan.operatorId'])
      .where((eb) => eb.and({ 'order.status': productionOrderStatus.finished, 'step.sequence': 1 }))
      .where(isLastStep, '=', 1)
      .where('user.userName', 'not in', demoAccounts)
      .where('plan.machineId', 'not in', busy)
      .execute(),
  );
  if (!earlier?.operatorId) return;
  const { machineId, operatorId, ...demand } = earlier;
  const quantity = repeatOutput * repeatDays;
  await book(async (call) => {
    const dueDate = formatDate(end + 2 * day, timeZone);
    const request = await call('planner', partRequestActions.add, { ...demand, quantity, dueDate, note: repeatOrder });
    const { id: orderId } = await call('supervisor', partRequestActions.accept, { id: request.id });
    const stepId = found((await call('planner', productionPlans.sheet, { id: orderId })).steps[0]).id;
    const times = { startAt: formatTime(now, timeZone), endAt: formatTime(end, timeZone) };
    await call('planner', planning.add, { orderId, plans: [{ stepId, machineId, operatorId, quantity, ...times }] });
  });
}
