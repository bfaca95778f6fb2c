import { hour, minute } from '@shared/core/time';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { stepsOf } from '@server/production/order-access';
import type { Stage } from '../stage';
import type { Story } from '../timeline';
import { listDimensions } from './checks';
import { attachDemoFiles } from './drawings';
import { machine, type Run } from './machining';
import { demoParts, orderBook, type DemoPart, type Job, type PartKey } from './order-book';
import { anodise } from './outsourcing';
import { routed } from './routings';
import { productionStage, type ProductionStage, type Reservation } from './stage';
import { listTools } from './tool-lists';

function quantityOf({ days, daily }: Job, { operations }: DemoPart) {
  const slowest = Math.max(...operations.map(({ seconds }) => seconds));
  return Math.round((days * (daily ?? (6 * 3600) / slowest)) / 20) * 20;
}

/** From the customer's order to a production order, for those that get so far. */
async function* takeOrder(stage: ProductionStage, job: Job, partId: number): Story<number | undefined> {
  const { call, after, at, random } = stage;
  const { planner, supervisor } = stage.accounts;
  const part = demoParts[job.part];
  const [workshop, another] = new Set(part.operations.map((operation) => operation.workshop));
  const recent = job.stop && job.start > 0;
  yield at(recent ? -1 : Math.min(job.start, 0) - random.between(2, 3), random.between(60, 420) / 60);
  const { id } = await call(planner, partRequestActions.add, {
    partId,
    customer: part.customer,
    customerReference: stage.paper('PO', orderBook.indexOf(job) + 1),
    quantity: quantityOf(job, part),
    dueDate: stage.date(at(job.due ?? job.start + job.days + part.operations.length + 1)),
    priority: job.priority,
    orgId: stage.orgIds[another ? 'factory' : found(workshop)],
  });
  if (job.stop === 'waiting') return undefined;

  yield after(random.between(20, 90) * minute);
  if (job.stop === 'withdrawn') await call(planner, partRequestActions.withdraw, { id });
  else if (job.stop === 'sentBack')
    await call(supervisor, partRequestActions.sendBack, { id, reason: '图纸已升版，请与客户确认按哪一版加工' });
  else return (await call(supervisor, partRequestActions.accept, { id })).id;
  return undefined;
}

async function* deliver(stage: ProductionStage, { id, job, lotIds }: Run): Story {
  const { call, after, present } = stage;
  const { supervisor, storekeeper, inspector } = stage.accounts;
  let order;
  do {
    yield after(6 * hour);
    order = found(await findRow(present.tx, 'productionOrder', id));
  } while (order.stocked + order.rejected < order.reported);
  const reason = order.stocked < order.quantity ? '报废后数量不足，客户同意按实际数量结单' : undefined;
  await call(supervisor, orderActions.finish, { id, reason });

  yield after(2 * hour);
  const lots = present.tx.selectFrom('lot').select(['id as lotId', 'stocked as quantity']).where('id', 'in', lotIds);
  const lines = await lots.orderBy('id').execute();
  if (job.mishap === 'held') {
    const { lotId } = found(lines.pop());
    await call(inspector, lotActions.hold, { lotId, reason: '抽检发现螺栓孔位置度偏大，待三坐标复测' });
  }
  yield after(14 * hour);
  await call(storekeeper, lotActions.ship, { customer: order.customer, deliveryNote: stage.paper('SH', id), lines });
}

async function* fulfil(stage: ProductionStage, job: Job, partId: number, places: Reservation[]): Story {
  const { call, after, at, time } = stage;
  const { planner, supervisor } = stage.accounts;
  const id = yield* takeOrder(stage, job, partId);
  if (!id || job.stop === 'toPlan') return;

  yield after(stage.random.between(30, 120) * minute);
  if (job.stop === 'cancelled') {
    await call(planner, orderActions.cancel, { id, reason: '客户设计变更，取消本批订单' });
    return;
  }
  const quantity = quantityOf(job, demoParts[job.part]);
  const steps = await stepsOf(stage.present.tx, id);
  const plans = places.map(({ machineId, crew, from, until }, index) => ({
    stepId: found(steps[index]).id,
    machineId,
    operatorId: found(crew[0]).id,
    startAt: time(at(from)),
    endAt: time(at(until)),
    quantity,
  }));
  const { ids } = await call(planner, planning.add, { orderId: id, plans });

  // A few blanks more than were ordered make up for scrap.
  const given = [Math.floor(quantity * 1.03), ...steps.map(() => 0)];
  const run: Run = { id, job, materialBatch: stage.paper('HT', id), given, lotIds: [] };
  for (const [index, place] of places.entries())
    stage.start(machine(stage, run, index, { planId: found(ids[index]), stepId: found(steps[index]).id }, place));

  if (job.mishap === 'changed') {
    yield at(-1, 3);
    const fewer = { quantity: Math.round(quantity / 25) * 20, priority: 'high' } as const;
    await call(planner, orderActions.change, { id, ...fewer, reason: '客户来电：数量减少两成，其余请优先安排' });
  } else if (job.stop === 'paused') {
    yield at(job.start + 3, 1);
    await call(supervisor, orderActions.pause, { id, reason: '棒料硬度不合格，等待供应商换料' });
  } else if (!job.pace && job.mishap !== 'short') {
    yield at(found(places.at(-1)).until);
    yield* deliver(stage, run);
  }
}

/** The history's orders, and those of the next two weeks. */
export async function* runProduction(common: Stage): Story {
  const stage = await productionStage(common);
  const partIds = new Map<DemoPart, number>();
  for (const part of Object.values(demoParts))
    partIds.set(part, (await stage.call(stage.accounts.planner, parts.add, await routed(stage, part))).id);
  for (const [part, id] of partIds) await attachDemoFiles(stage.workOf(stage.accounts.planner), id, part);
  for (const [part, id] of partIds) await listDimensions(stage, part, id);
  for (const [key, part] of Object.entries(demoParts)) await listTools(stage, key as PartKey, found(partIds.get(part)));

  yield stage.now();
  for (const job of orderBook) {
    const part = demoParts[job.part];
    const operations = !job.stop || job.stop === 'paused' ? part.operations : [];
    const places = operations.map(({ workshop }, index) => stage.reserve(job, workshop, job.start + index));
    stage.start(fulfil(stage, job, found(partIds.get(part)), places));
  }
  stage.start(anodise(stage));
}
