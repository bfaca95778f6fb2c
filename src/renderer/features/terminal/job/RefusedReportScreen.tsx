import { Navigate, useParams } from 'react-router-dom';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Screen, useBack } from '../kit/Screen';
import { routes } from '../offline/routes';
import { CountForm, type Count } from './CountForm';
import { piecesOf } from './JobRows';

/** Books a kept report that was refused: with other numbers, or as it is once the cause has gone. */
export default function RefusedReportScreen() {
  const { key = '' } = useParams();
  const goBack = useBack();
  const [refused, reasons] = [useRead(routes.refused, {}), useRead(routes.scrapReasons, {})];
  if (!refused.data || reasons.isPending)
    return (
      <Screen title={t('keptReport.correct')} back>
        <Loaded read={refused}>{() => null}</Loaded>
      </Screen>
    );
  const report = refused.data.reports.find((one) => one.key === key);
  if (!report) return <Navigate to="/unsent" replace />;

  async function send(count: Count) {
    if (count.good + count.scrap === 0) {
      await submit(routes.discard, { key });
      showResult({ tone: 'good', title: t('ownOutput.takenBack') });
    } else {
      const { lotCode: lot } = await submit(routes.correct, { key, ...count });
      const lines = [piecesOf(count), lot && t('terminalJob.lot', { lot })];
      showResult({ tone: 'good', title: t('terminalJob.reported'), detail: lines.filter(Boolean).join('\n') });
    }
    goBack();
  }
  return (
    <CountForm
      title={t('keptReport.correct')}
      lead={report.label}
      initial={report}
      reasons={reasons.data ?? []}
      onSend={send}
    >
      <p className="note bad">{report.cause}</p>
    </CountForm>
  );
}
