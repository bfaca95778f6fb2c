import { outputReports, outputSummary } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import { write } from '@server/core/http/endpoint';
import { serveReport } from '@server/crib/reports/serve-report';
import { reportRows, summaryRows, yieldOf } from './report-rows';
import { reportOutput, voidReport } from './reporting';

export const outputEndpoints = [
  ...reportRows.endpoints(outputReports.export),
  ...serveReport(outputSummary, summaryRows, { ratios: yieldOf }),
  write(reporting.report, reportOutput),
  write(reporting.void, voidReport),
];
