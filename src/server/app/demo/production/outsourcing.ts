import { suppliers } from '@shared/catalogue/suppliers';
import { hour } from '@shared/core/time';
import { dispatching } from '@shared/production/dispatching';
import { lotActions } from '@shared/production/lot-actions';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { jobActor } from '@server/core/auth/actor';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { stepsOf } from '@server/production/order-access';
import { reviewDispatch } from '@server/production/outsourcing/overdue';
import type { Story } from '../timeline';
import { demoParts } from './order-book';
import type { ProductionStage, Reservation } from './stage';

/** The production day on which the first pieces are milled. */
const firstDay = -13;

async function addAnodisedPart({ call, accounts, present }: ProductionStage, machineId: number) {
  const machineGroupId = found(await findRow(present.tx, 'machine', machineId)).groupId;
  const { id: supplierId } = await call(accounts.admin, suppliers.add, {
    name: '铝彩表面处理',
    contact: '业务部',
    address: '表面处理园区 6 号厂房',
    note: '阳极氧化、喷砂',
  });
  const operations = [
    { name: '铣外形', seconds: 150, setupMinutes: 30, machineGroupId },
    { name: '阳极氧化', supplierId, leadDays: 5, price: 2.8 },
  ];
  const part = { name: '相机支架', drawingNumber: 'HT-3305', revision: 'A', material: '6061铝合金', operations };
  return (await call(accounts.planner, parts.add, part)).id;
}

/** An order that is milled on one day, with a few pieces to spare. It gives the operation that is then to be sent out. */
async function* mill(
  stage: ProductionStage,
  place: Reservation,
  partId: number,
  day: number,
  quantity: number,
): Story<number> {
  const { call, at, time } = stage;
  const { planner, supervisor } = stage.accounts;
  yield at(day, -3);
  const { customer } = demoParts.gripper;
  const demand = {
    partId,
    customer,
    quantity,
    dueDate: stage.date(at(day - firstDay + 9)),
    orgId: stage.orgIds.milling,
  };
  const { id } = await call(supervisor, partRequestActions.accept, await call(planner, partRequestActions.add, demand));
  const [milling, anodising] = await stepsOf(stage.present.tx, id);
  const [operator, times] = [found(place.crew[0]), { startAt: time(at(day)), endAt: time(at(day, 7.5)) }];
  const plan = { stepId: found(milling).id, machineId: place.machineId, operatorId: operator.id, quantity, ...times };
  const { ids } = await call(planner, planning.add, { orderId: id, plans: [plan] });

  yield at(day, 7.5);
  const form = { planId: found(ids[0]), good: quantity + 3, materialBatch: stage.paper('HT', id), ...times };
  await call(operator, reporting.report, form);
  return found(anodising).id;
}

/** Brackets that are anodised outside: one dispatch is back short, one is overdue, one is out, and more are ready. */
export async function* anodise(stage: ProductionStage): Story {
  const { call, at, after } = stage;
  const { storekeeper, inspector } = stage.accounts;
  const place = stage.reserve({ part: 'gripper', start: firstDay, days: 2 }, 'milling', firstDay);
  const partId = await addAnodisedPart(stage, place.machineId);
  const stepId = yield* mill(stage, place, partId, firstDay, 160);
  yield* mill(stage, place, partId, firstDay + 1, 80);

  async function* send(day: number, quantity: number): Story<number> {
    yield at(day, 2);
    const note = '本色，膜厚 10–15 μm，螺纹孔需堵孔';
    return found((await call(storekeeper, dispatching.send, { note, lines: [{ stepId, quantity }] })).ids[0]);
  }

  const first = yield* send(firstDay + 2, 40);
  const overdue = yield* send(firstDay + 4, 50);
  yield at(firstDay + 7, 3);
  const back = { id: first, good: 37, scrap: 3, reason: '挂具接触点烧伤', supplierNote: stage.paper('LC', 4) };
  const lotId = found((await call(storekeeper, dispatching.receive, back)).lotId ?? undefined);
  yield after(2 * hour);
  await call(inspector, lotActions.inspect, { lotId, accepted: back.good });
  await call(storekeeper, lotActions.stockIn, { lotId, quantity: back.good, location: '成品库 B-02' });

  yield* send(-2, 40);
  yield stage.present.now;
  // What the hourly check of alarms does.
  await reviewDispatch(stage.workOf(jobActor('checkAlarms')), overdue);
}
