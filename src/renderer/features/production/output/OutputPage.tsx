import { outputReports, outputSummary } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { reportCells, useReportActions } from './report-actions';
import { ToReport } from './ToReport';

export default function OutputPage() {
  const t = useT();
  const can = useCan();
  const actionsOf = useReportActions();
  const reports = (
    <ListPage
      source={outputReports.list}
      exportRoute={outputReports.export}
      cells={reportCells}
      rowActions={actionsOf}
      emptyHint={t('output.empty')}
    />
  );
  const summary = <ReportPage report={outputSummary} note={t('output.summaryNote')} emptyHint={t('output.empty')} />;
  return (
    <Views
      views={[
        ...(can(reporting.report) ? [{ name: 'toReport', label: t('output.toReport'), content: <ToReport /> }] : []),
        { name: 'reports', label: t('output.title'), content: reports },
        { name: 'summary', label: t('output.summary'), content: summary },
      ]}
      filtered="reports"
    />
  );
}
