import { yieldOf } from '@shared/production/figures';
import { outputReports, outputSummary } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import { write } from '@server/core/endpoint';
import { serveReport } from '@server/core/lists/serve-report';
import { correctReport } from './correcting';
import { reportRows, summaryRows } from './report-rows';
import { reportOutput, voidReport } from './reporting';

export const outputEndpoints = [
  ...reportRows.endpoints(outputReports.export),
  ...serveReport(outputSummary, summaryRows, { ratios: (sums) => ({ yield: yieldOf(sums) }) }),
  write(reporting.report, reportOutput),
  write(reporting.correct, correctReport),
  write(reporting.void, voidReport),
];
