import { sql, type Expression, type SqlBool } from 'kysely';
import type { KeysUnder, MessageParams } from '@shared/core/i18n/messages';
import { formatDate } from '@shared/core/time';
import { periodAt } from '@shared/plant/production-day';
import { daysLate } from '@shared/production/figures';
import { productionOrderStatus, type EventKind } from '@shared/production/flow';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { goodParts, isDueSoon, isLate, progress, todayOf } from '../figures';
import { forecastOf, type Forecast } from '../forecast/forecast';
import { toolWaitsOf } from '../forecast/tool-waits';
import { asLotRows } from '../lots/lot-rows';
import { orderInScope, orderIsOpen, stepsOf } from '../order-access';
import { shortBy, unplanned } from '../plan-done';
import { followedOrders, lotsOf, queues } from '../queues';
import { changeOrder } from './change';
import { cancelOrder, finishOrder, pauseOrder, removeOrder, reopenOrder, resumeOrder } from './order-changes';
import { noPrediction, outlookOf, predictedPastDue, predictionOf } from './outlook';

const asFlag = (test: Expression<SqlBool>) => sql<number>`case when ${test} then 1 else 0 end`;

const started = sql<number>`case when exists (
  select 1 from "orderStep" as step where step."orderId" = "productionOrder".id and step.good + step.scrap + step."piecesOut" > 0
) then 1 else 0 end`;

const searched = [
  'productionOrder.code',
  'productionOrder.customer',
  'productionOrder.customerReference',
  'productionWorkOrder.code',
  'part.name',
  'part.initials',
  'part.drawingNumber',
].map((column) => sql.ref(column));

/** For a query that also has the order's part and request. */
export const orderMatches = (keyword: string | undefined) => matchesWords(searched, keyword);

function describedOrders(reading: Reading, { status, keyword }: { status?: number; keyword?: string }) {
  return (status === productionOrderStatus.toPlan ? queues.toPlan(reading) : followedOrders(reading))
    .innerJoin('productionWorkOrder', 'productionWorkOrder.id', 'productionOrder.workOrderId')
    .innerJoin('org', 'org.id', 'productionOrder.orgId')
    .leftJoin('user', 'user.id', 'productionOrder.originatorId')
    .$if(!!keyword, (query) => query.where(orderMatches(keyword)))
    .selectAll('productionOrder')
    .select(['part.name as partName', 'part.drawingNumber', 'part.revision', 'part.material'])
    .select(['productionWorkOrder.code as workOrderCode', 'org.name as orgName', 'user.nickName as originatorName'])
    .select([
      asFlag(orderInScope(reading.scope)).as('own'),
      asFlag(orderIsOpen()).as('open'),
      asFlag(isLate(reading)).as('late'),
      asFlag(isDueSoon(reading)).as('dueSoon'),
      asFlag(sql`${shortBy(reading.now)} > 0`).as('short'),
      shortBy(reading.now).as('shortBy'),
      unplanned.as('unplanned'),
      goodParts.as('goodParts'),
      started.as('started'),
      progress.as('progress'),
    ]);
}

type DescribedOrder = Awaited<ReturnType<ReturnType<typeof describedOrders>['execute']>>[number];

/** `forecast` is needed only if one of the orders is open. */
async function completed(reading: Reading, orders: DescribedOrder[], forecast: Forecast | undefined) {
  const calendar = await calendarOf(reading);
  const toolWaits = forecast && (await toolWaitsOf(reading));
  return orders.map((order) => {
    const missingTools = toolWaits?.lackedBy(order.id) ?? '';
    const { status, dueDate, closedAt, open } = order;
    const until = closedAt === null ? todayOf(reading) : formatDate(closedAt, periodAt(calendar, closedAt).timeZone);
    return Object.assign(order, open && forecast ? predictionOf(reading, forecast, order) : noPrediction, {
      daysLate: status === productionOrderStatus.cancelled ? 0 : daysLate(dueDate, until),
      missingTools,
      toolShort: Number(missingTools !== ''),
    });
  });
}

/** As literals, since there may be more of them than a statement takes parameters. No order has the id 0. */
const isAmong = (ids: readonly number[]) =>
  sql<SqlBool>`"productionOrder".id in (${sql.join([0, ...ids].map((id) => sql.lit(id)))})`;

const isPredictedLate = (reading: Reading, forecast: Forecast) => sql<SqlBool>`(${isAmong(predictedPastDue(forecast))}
  and ${goodParts} < "productionOrder".quantity and not ${isLate(reading)})`;

/** Open orders come first, the most pressing on top, and then the others from the latest closed. */
const orderRows = listing(
  productionOrders.list,
  {
    async query(reading, { predictedLate, toolShort, ...filters }) {
      let orders = describedOrders(reading, filters);
      if (toolShort !== undefined) {
        const isShort = isAmong((await toolWaitsOf(reading)).orderIds);
        orders = orders.where(toolShort ? isShort : sql<SqlBool>`not ${isShort}`);
      }
      if (predictedLate === undefined) return orders;
      return orders.where(asFlag(isPredictedLate(reading, await forecastOf(reading))), '=', predictedLate);
    },
    narrow: true,
    order: ['open desc', 'closedAt desc', 'dueDate', 'id'],
  },
  async (orders: DescribedOrder[], reading) =>
    completed(reading, orders, orders.some(({ open }) => open) ? await forecastOf(reading) : undefined),
);

type StepEvent = KeysUnder<'productionOrder.onlyOperation'>;
const stepEvents: readonly EventKind[] = [
  'planned',
  'plannedOpen',
  'replanned',
  'replannedOpen',
  'unplanned',
  'planFitted',
  'reported',
  'reportVoided',
  'reportCorrected',
] satisfies StepEvent[];
const namesOperation = (kind: EventKind): kind is StepEvent => stepEvents.includes(kind);

/** What happened to a part request and its production order, newest first. A part's only operation goes unnamed. */
export async function timelineOf({ db, t }: Reading, workOrderId: number) {
  const events = await db
    .selectFrom('productionEvent')
    .selectAll()
    .where('workOrderId', '=', workOrderId)
    .orderBy('id', 'desc')
    .execute();
  const second = await db
    .selectFrom('orderStep')
    .innerJoin('productionOrder', 'productionOrder.id', 'orderStep.orderId')
    .select('orderStep.id')
    .where('workOrderId', '=', workOrderId)
    .where('sequence', '=', 2)
    .executeTakeFirst();
  return events.map(({ id, kind, facts, note, actorName, at }) => {
    const key =
      !second && namesOperation(kind)
        ? (`productionOrder.onlyOperation.${kind}` as const)
        : (`production.event.${kind}` as const);
    const params = JSON.parse(facts) as MessageParams & { lot?: string; deliveryNote?: string };
    const { lot = '', deliveryNote = '' } = params;
    return { id, kind, at, who: actorName, what: t(key, params), note, lot, deliveryNote };
  });
}

async function orderDetails(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const row = found(await describedOrders(reading, {}).where('productionOrder.id', '=', id).executeTakeFirst());
  const forecast = row.open ? await forecastOf(reading) : undefined;
  const order = found((await completed(reading, [row], forecast))[0]);
  const plans = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .leftJoin('user', 'user.id', 'plan.operatorId')
    .selectAll('plan')
    .select(['machine.name as machineName', 'user.nickName as operatorName'])
    .where('plan.orderId', '=', id)
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  const reporters = await db
    .selectFrom('outputReport as report')
    .innerJoin('machine', 'machine.id', 'report.machineId')
    .innerJoin('user', 'user.id', 'report.operatorId')
    .select(['report.stepId', 'report.machineId', 'report.operatorId'])
    .$narrowType<{ machineId: number; operatorId: number }>()
    .select(['machine.name as machineName', 'user.nickName as operatorName'])
    .distinct()
    .where('report.orderId', '=', id)
    .where('report.voidedAt', 'is', null)
    .orderBy('report.machineId')
    .orderBy('report.operatorId')
    .execute();
  const suppliers = await db
    .selectFrom('orderStep')
    .innerJoin('supplier', 'supplier.id', 'orderStep.supplierId')
    .select(['orderStep.id as stepId', 'supplier.id', 'supplier.name'])
    .where('orderId', '=', id)
    .execute();
  const steps = (await stepsOf(db, id)).map((step) => {
    const isIts = ({ stepId }: { stepId: number }) => stepId === step.id;
    const { id: supplierId = null, name: supplierName = null } = suppliers.find(isIts) ?? {};
    return Object.assign(step, {
      supplierId,
      supplierName,
      plans: plans.filter(isIts),
      reporters: reporters.filter(isIts),
    });
  });
  const timeline = await timelineOf(reading, order.workOrderId);
  const pause =
    order.status === productionOrderStatus.paused ? timeline.find(({ kind }) => kind === 'paused') : undefined;
  const outlook = forecast ? outlookOf(reading, forecast, await toolWaitsOf(reading), order, steps) : null;
  return { ...order, steps, outlook, timeline, pauseReason: pause?.note ?? '' };
}

const orderLots = (reading: Reading, { id }: { id: number }) =>
  asLotRows(lotsOf(followedOrders(reading)).where('lot.orderId', '=', id))
    .orderBy('lot.id', 'desc')
    .execute();

async function orderByCode(reading: Reading, { code }: { code: string }) {
  const order = await followedOrders(reading)
    .select('productionOrder.id')
    .where(sql`lower("productionOrder".code)`, '=', sql`lower(${code})`)
    .executeTakeFirst();
  return { id: order?.id ?? null };
}

export const orderEndpoints = [
  ...orderRows.endpoints(productionOrders.export),
  read(productionOrders.byStatus, orderRows.page),
  read(productionOrders.byCode, orderByCode),
  read(productionOrders.get, orderDetails),
  read(productionOrders.lots, orderLots),
  write(orderActions.change, changeOrder),
  write(orderActions.finish, finishOrder),
  write(orderActions.reopen, reopenOrder),
  write(orderActions.pause, pauseOrder),
  write(orderActions.resume, resumeOrder),
  write(orderActions.cancel, cancelOrder),
  write(orderActions.remove, removeOrder),
];
