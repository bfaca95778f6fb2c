import { sql } from 'kysely';
import { yieldOf } from '@shared/production/figures';
import { outputReports, outputSummary } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { found } from '@server/core/refusal';
import { finishedPieces, workedTotals } from '../figures';
import { dispatchCode, machineOrSupplier, operatorName } from '../lots/lot-rows';
import { reportInScope } from '../order-access';
import { correctReport } from './correcting';
import { reportOutput, voidReport } from './reporting';
import { offeredScrapReasons, scrapReasonName } from './scrap-reasons';

const visibleReports = ({ db, scope }: Reading) =>
  db
    .selectFrom('outputReport as report')
    .innerJoin('productionOrder', 'productionOrder.id', 'report.orderId')
    .where(reportInScope(scope));

const reportRows = listing(outputReports.list, {
  query: (reading, { stepId }) =>
    visibleReports(reading)
      .$if(!!stepId, (query) => query.where('report.stepId', '=', stepId ?? 0))
      .innerJoin('part', 'part.id', 'productionOrder.partId')
      .innerJoin('orderStep as step', 'step.id', 'report.stepId')
      .leftJoin('machine', 'machine.id', 'report.machineId')
      .leftJoin('user as operator', 'operator.id', 'report.operatorId')
      .leftJoin('org', 'org.id', 'report.orgId')
      .leftJoin('lot', 'lot.reportId', 'report.id')
      .selectAll('report')
      .select([
        'productionOrder.code as orderCode',
        'productionOrder.status as orderStatus',
        'part.name as partName',
        'step.name as operation',
        machineOrSupplier.as('machineName'),
        operatorName.as('operatorName'),
        dispatchCode.as('dispatchCode'),
        'lot.code as lotCode',
        scrapReasonName(reading).as('scrapReasonName'),
      ])
      .select(sql<number>`case when report."voidedAt" is null then 0 else 1 end`.as('voided'))
      .select(sql<number>`case when report."correctReason" = '' then 0 else 1 end`.as('corrected'))
      .select(sql<string>`org.name`.as('orgName')),
  narrow: true,
  order: ['id desc'],
});

const daysOfReports = ({ db }: Reading, ids: readonly number[]) =>
  db.selectFrom('outputReport as first').select('first.day').where('first.id', 'in', ids);

const summaryRows = listing(
  outputSummary.list,
  {
    narrow: true,
    countsInPage: true,
    query: (reading, { machineId }, { keys }) =>
      visibleReports(reading)
        // What a supplier returned is nobody's output.
        .innerJoin('user', 'user.id', 'report.operatorId')
        .leftJoin('lot', 'lot.reportId', 'report.id')
        .$if(!!keys, (query) => query.where('report.day', 'in', daysOfReports(reading, keys ?? [])))
        .$if(!!machineId, (query) => query.where('report.machineId', '=', machineId ?? 0))
        .where('report.voidedAt', 'is', null)
        .select(['report.day', 'report.shiftName', 'report.operatorId', 'user.nickName as operatorName'])
        .$narrowType<{ operatorId: number }>()
        .select([
          sql<number>`min(report.id)`.as('id'),
          sql<number>`count(*)`.as('reports'),
          ...workedTotals,
          finishedPieces.as('finished'),
        ])
        .groupBy(['report.day', 'report.shiftName', 'report.operatorId', 'user.nickName']),
    order: ['day desc', 'shiftName', 'operatorName', 'id'],
  },
  async (rows) => rows.map((row) => Object.assign(row, { yield: found(yieldOf(row) ?? undefined) })),
);

export const outputEndpoints = [
  ...reportRows.endpoints(outputReports.export),
  ...serveReport(outputSummary, summaryRows, { ratios: (sums) => ({ yield: yieldOf(sums) }) }),
  read(reporting.scrapReasons, offeredScrapReasons),
  write(reporting.report, reportOutput),
  write(reporting.correct, correctReport),
  write(reporting.void, voidReport),
];
