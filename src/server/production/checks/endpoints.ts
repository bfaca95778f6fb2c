import { sql, type SqlBool } from 'kysely';
import { checks } from '@shared/production/checks';
import { firstPieces } from '@shared/production/first-pieces';
import { productionOrderStatus } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { found } from '@server/core/refusal';
import { machineOrSupplier, namesDefect, operatorName } from '../lots/lot-rows';
import { orderFollowed, orderInScope, orderIsOpen, planInScope } from '../order-access';
import { isOpenTo, personOf } from '../plans/open-plans';
import { aboutStep, completedChecks, visibleChecks } from './check-rows';
import { dimensionEndpoints } from './dimensions';
import { historyOf, stateOf } from './first-piece-state';
import { askFirstPiece, checkFirstPiece, withdrawRequest } from './first-pieces';
import { finishStepRework, inspectAndMeasureLot, inspectPieces, voidCheck } from './inspections';

const steps = ({ db }: Reading) =>
  db
    .selectFrom('productionOrder')
    .innerJoin('orderStep as step', 'step.orderId', 'productionOrder.id')
    .innerJoin('part', 'part.id', 'productionOrder.partId');

const needingFirstPieces = (reading: Reading) => steps(reading).where('step.firstPiece', '=', 1);

const isBeingMade = sql<SqlBool>`"productionOrder".status in (
  ${sql.lit(productionOrderStatus.underway)}, ${sql.lit(productionOrderStatus.paused)})`;

const history = listing(
  checks.list,
  {
    query: (reading, { orderId, defectId }) =>
      visibleChecks(reading)
        .where((eb) => eb.and({ 'done.orderId': orderId }))
        .where((eb) => eb.and(defectId ? [namesDefect(defectId, 'done')] : [])),
    narrow: true,
    order: ['checkedAt desc', 'id desc'],
  },
  completedChecks,
);

const isLatestRequest = sql<SqlBool>`not exists (select 1 from "firstPieceRequest" as later
  where later."stepId" = request."stepId" and later."machineId" = request."machineId" and later.id > request.id)`;

const asked = listing(firstPieces.asked, {
  query: (reading) =>
    needingFirstPieces(reading)
      .innerJoin('firstPieceRequest as request', 'request.stepId', 'step.id')
      .innerJoin('machine', 'machine.id', 'request.machineId')
      .where('request.checkId', 'is', null)
      .where(isLatestRequest)
      .where(isBeingMade)
      .where((eb) => eb.or([orderInScope(reading.scope), reading.scope.filter(eb.ref('machine.orgId'))]))
      .select(aboutStep)
      .select(['request.id', 'request.machineId', 'request.askedAt', 'request.actorName as askedBy'])
      .select(
        sql<string>`case when request."takeId" is null then '' else ${reading.t('firstPiece.toolChanged')} end || request.note`.as(
          'note',
        ),
      )
      .select(['machine.name as machineName', 'productionOrder.dueDate', 'productionOrder.priority']),
  order: ['askedAt', 'id'],
});

const awaiting = sql<number>`case when step.inspected = 1
  then report.good - report.accepted - report.rework - report.rejected else 0 end`;

const between = listing(checks.between, {
  query: (reading, { reportId }) =>
    steps(reading)
      .innerJoin('outputReport as report', (join) =>
        join.onRef('report.orderId', '=', 'productionOrder.id').onRef('report.stepId', '=', 'step.id'),
      )
      .leftJoin('machine', 'machine.id', 'report.machineId')
      .leftJoin('user as operator', 'operator.id', 'report.operatorId')
      .where(orderIsOpen())
      .where(orderInScope(reading.scope))
      .where(sql<SqlBool>`(step.inspected = 1 or step.rework > 0)`)
      .where('report.voidedAt', 'is', null)
      .where('report.isFinal', '=', 0)
      .where(sql<SqlBool>`${awaiting} + report.rework > 0`)
      .where((eb) => eb.and({ 'report.id': reportId }))
      .select(aboutStep)
      .select(['report.id', 'report.machineId', 'report.operatorId', 'report.endAt as madeAt', 'report.good'])
      .select(['report.accepted', 'report.rework', 'report.rejected', awaiting.as('awaiting')])
      .select(['productionOrder.dueDate', 'productionOrder.priority', machineOrSupplier.as('machineName')])
      .select(operatorName.as('operatorName')),
  order: ['dueDate', 'id'],
});

/** Each total is its list's own. */
async function queueTotals(reading: Reading) {
  const { db } = reading;
  async function totalIfUsed(flag: 'firstPiece' | 'inspected', queue: typeof asked | typeof between) {
    const { total } = await queue.page(reading, { pageSize: 1 });
    const isUsed =
      total > 0 ||
      (await db.selectFrom('operation').select('id').where(flag, '=', 1).limit(1).executeTakeFirst()) ||
      (await steps(reading)
        .select('step.id')
        .where(orderIsOpen())
        .where(`step.${flag}`, '=', 1)
        .limit(1)
        .executeTakeFirst());
    return isUsed ? total : null;
  }
  return {
    firstPieces: await totalIfUsed('firstPiece', asked),
    between: await totalIfUsed('inspected', between),
    recorded: !!(await db.selectFrom('pieceCheck').select('id').limit(1).executeTakeFirst()),
  };
}

const plannedSetUps = (reading: Reading) =>
  needingFirstPieces(reading)
    .innerJoin('productionPlan as plan', (join) =>
      join.onRef('plan.orderId', '=', 'productionOrder.id').onRef('plan.stepId', '=', 'step.id'),
    )
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .where(planInScope(reading.scope));

async function statesOfOrder(reading: Reading, { id }: { id: number }) {
  const { db, scope } = reading;
  const hasPlanInScope = sql<SqlBool>`exists (select 1 from "productionPlan" as plan
    where plan."orderId" = "productionOrder".id and (${planInScope(scope)} or ${isOpenTo(personOf(reading.actor))}))`;
  const setUps = await needingFirstPieces(reading)
    .innerJoin('machine', (join) =>
      join.on(sql<SqlBool>`machine.id in (
        select "machineId" from "productionPlan" where "orderId" = step."orderId" and "stepId" = step.id
        union select "machineId" from "firstPieceRequest" where "stepId" = step.id
        union select "machineId" from "pieceCheck" where "stepId" = step.id and kind = 'firstPiece' and "voidedAt" is null)`),
    )
    .where('productionOrder.id', '=', id)
    .where((eb) => eb.or([orderFollowed(scope), hasPlanInScope]))
    .select(aboutStep)
    .select(['machine.id as machineId', 'machine.name as machineName'])
    .orderBy('step.sequence')
    .orderBy('machine.id')
    .execute();
  const stated = [];
  for (const setUp of setUps) stated.push({ ...setUp, ...stateOf(await historyOf(db, setUp)) });
  return stated;
}

export const checkEndpoints = [
  ...dimensionEndpoints,
  ...history.endpoints(checks.export),
  ...between.endpoints(checks.exportBetween),
  ...asked.endpoints(firstPieces.export),
  read(checks.get, (reading, { id }) => history.one(reading, id)),
  read(checks.queues, queueTotals),
  read(firstPieces.ofOrder, statesOfOrder),
  read(firstPieces.ofPlan, async (reading, { id }) =>
    found(
      await plannedSetUps(reading)
        .select(aboutStep)
        .select(['plan.machineId', 'machine.name as machineName'])
        .where('plan.id', '=', id)
        .executeTakeFirst(),
    ),
  ),
  serveOptions(firstPieces.plans, (reading) =>
    plannedSetUps(reading)
      .where(isBeingMade)
      .select([
        'plan.id as value',
        sql<string>`"productionOrder".code || ' · ' || step.name || ' · ' || machine.name`.as('label'),
        'part.name as hint',
        sql<string>`part.initials || ' ' || part."drawingNumber" || ' ' || machine.code`.as('terms'),
        sql<number>`1`.as('enabled'),
      ]),
  ),

  write(firstPieces.ask, askFirstPiece),
  write(firstPieces.withdraw, withdrawRequest),
  write(firstPieces.check, checkFirstPiece),
  write(checks.inspect, inspectPieces),
  write(checks.reworked, finishStepRework),
  write(checks.void, voidCheck),
  write(lotActions.inspect, inspectAndMeasureLot),
];
