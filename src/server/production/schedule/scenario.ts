// What a preview is about, tried on the shop in memory. Accepting it does the same to the database.
import type { Parsed } from '@shared/core/api/route';
import { downtimes } from '@shared/plant/downtime';
import { productionOrderStatus } from '@shared/production/flow';
import { orderActions } from '@shared/production/order-actions';
import { partRequestActions } from '@shared/production/part-request-actions';
import type { Reach, schedule } from '@shared/production/schedule';
import { requirePermission } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { addDowntime, checkDowntime } from '@server/plant/downtime';
import { companyOf, scopeFor } from '@server/system/access/data-scope';
import { ownerOf, requireAllowed, requireWorkshop } from '../order-access';
import { changeOrder, checkChange } from '../orders/change';
import { cutsFor } from '../orders/cut-plans';
import { addPartRequest } from '../part-requests/request-changes';
import { loadShop } from '../forecast/load-shop';
import { scheduleAround, scheduleOrders, type Rescheduled } from './reschedule';
import { hasPlans, newOrderId, type Order, type Shop } from '../forecast/shop';

export type Scenario = Parsed<typeof schedule.preview>;

export interface Tried extends Rescheduled {
  /** The shop as it is stored. */
  before: Shop;
  asked: readonly Order[];
  reach: Reach;
}

/** The same caller, with the data scope in which they hold another route's permission. */
async function onRoute<Context extends Reading>(
  context: Context,
  { permission }: typeof orderActions.change | typeof downtimes.add | typeof partRequestActions.add,
) {
  requirePermission(context.actor, permission);
  return { ...context, scope: await scopeFor(context.db, context.actor, permission) };
}

async function ordersIn({ db, scope }: Reading, shop: Shop, ids: readonly number[]) {
  const open = new Map(shop.orders.map((order) => [order.id, order]));
  const orders = [];
  for (const id of new Set(ids)) {
    const order = open.get(id);
    const row = order ?? found(await findRow(db, 'productionOrder', id));
    scope.require(ownerOf(row));
    requireAllowed(row, 'plan');
    orders.push(found(order));
  }
  return orders;
}

async function withChange(reading: Reading, shop: Shop, form: NonNullable<Scenario['change']>) {
  const row = found(await findRow(reading.db, 'productionOrder', form.id));
  const changed = await checkChange(await onRoute(reading, orderActions.change), row, form);
  const stored = found((await ordersIn(reading, shop, [form.id]))[0]);
  const cuts = changed.quantity < row.quantity ? await cutsFor(reading, changed, stored.steps) : [];
  const steps = stored.steps.map((step) => ({
    ...step,
    plans: step.plans
      .map((plan) => ({ ...plan, ...cuts.find((cut) => cut.plan.id === plan.id)?.values }))
      .filter(({ quantity }) => quantity > 0)
      .map((plan) => Object.assign(plan, { isMet: Number(plan.isMet || plan.good >= plan.quantity) })),
  }));
  const order = { ...stored, ...changed, steps };
  return { shop: { ...shop, orders: shop.orders.map((one) => (one === stored ? order : one)) }, order };
}

async function newOrderOf(reading: Reading, form: NonNullable<Scenario['order']>): Promise<Omit<Order, 'steps'>> {
  const { db, actor } = reading;
  const { partId, customer, quantity, priority, dueDate = null } = form;
  const part = await chosenRow(db, 'part', partId, 'partId');
  const orgId = form.orgId ?? actor.orgId ?? (await companyOf(db));
  await requireWorkshop(reading, orgId);
  const unstored = {
    id: newOrderId,
    version: 0,
    code: '',
    workOrderId: 0,
    status: productionOrderStatus.toPlan,
    rejected: 0,
  };
  return {
    ...unstored,
    partId,
    partName: part.name,
    customer,
    quantity,
    priority,
    dueDate,
    orgId,
    originatorId: actor.id,
  };
}

async function withBreakdown(
  reading: Reading,
  shop: Shop,
  { machineId, downtime }: NonNullable<Scenario['breakdown']>,
) {
  reading.scope.require(found(await findRow(reading.db, 'machine', machineId)));
  if (!downtime) return shop;
  const span = await checkDowntime(await onRoute(reading, downtimes.add), { ...downtime, machineId });
  const all = [...shop.calendar.downtimes, { id: 0, machineId, ...span, reason: downtime.reason }];
  return { ...shop, calendar: { ...shop.calendar, downtimes: all.sort((a, b) => a.from - b.from) } };
}

export async function tryScenario(reading: Reading, scenario: Scenario): Promise<Tried> {
  const { scope } = reading;
  const { orderIds, change, order: form, breakdown } = scenario;
  const shop = await loadShop(reading, form && (await newOrderOf(reading, form)));
  const before = form ? { ...shop, orders: shop.orders.slice(0, -1) } : shop;
  const reach = change || form || breakdown || orderIds ? (scenario.reach ?? (orderIds ? 'gaps' : 'push')) : 'all';
  const tried = (result: Rescheduled, asked: readonly Order[]) => ({ ...result, before, asked, reach });

  if (breakdown) {
    const broken = await withBreakdown(reading, shop, breakdown);
    const result =
      reach === 'all'
        ? scheduleOrders(broken, scope, [], reach)
        : scheduleAround(broken, scope, breakdown.machineId, reach);
    return tried(await result, []);
  }
  if (change) {
    const { shop: changed, order } = await withChange(reading, shop, change);
    // Changing an order that has no plans does not plan it.
    return tried(await scheduleOrders(changed, scope, hasPlans(order) ? [order] : [], reach), [order]);
  }
  const asked = form ? shop.orders.slice(-1) : await ordersIn(reading, shop, orderIds ?? []);
  return tried(await scheduleOrders(shop, scope, asked, reach), asked);
}

/** Stores what the preview was about, without its plans. Gives the new order, if it was about one. */
export async function storeScenario(work: Work, { change, order, breakdown }: Scenario) {
  if (change) await changeOrder(await onRoute(work, orderActions.change), change);
  if (breakdown?.downtime)
    await addDowntime(await onRoute(work, downtimes.add), { ...breakdown.downtime, machineId: breakdown.machineId });
  if (!order) return undefined;
  const { dueDate } = order;
  if (!dueDate) throw new Refusal('schedule.error.needsDueDate', {}, { field: 'dueDate' });
  return (await addPartRequest(await onRoute(work, partRequestActions.add), { ...order, dueDate, accept: true })).order;
}
