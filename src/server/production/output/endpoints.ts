import { reporting } from '@shared/production/reporting';
import { write } from '@server/core/http/endpoint';
import { reportOutput, voidReport } from './reporting';

export const outputEndpoints = [write(reporting.report, reportOutput), write(reporting.void, voidReport)];
