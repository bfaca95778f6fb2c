import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Screen, useBack } from '../kit/Screen';
import { CountForm, type Count } from './CountForm';
import { nameOf, piecesOf, shortTime } from './JobRows';
import { routes } from './routes';
import { useAddressId } from './use-job';

export default function CorrectScreen() {
  const id = useAddressId();
  const goBack = useBack();
  const read = useRead(routes.ownOutput, {});
  const report = read.data?.reports.find((one) => one.id === id);
  if (!read.data || !report?.canCorrect)
    return (
      <Screen title={t('ownOutput.correct')} back>
        <Loaded read={read}>{() => <p className="note">{t('ownOutput.error.askSupervisor')}</p>}</Loaded>
      </Screen>
    );

  const { version } = report;
  async function correct(count: Count) {
    await submit(routes.correct, { id, version, ...count });
    const isVoid = count.good + count.scrap === 0;
    showResult({
      tone: 'good',
      title: t(isVoid ? 'ownOutput.takenBack' : 'ownOutput.corrected'),
      detail: !isVoid && piecesOf(count),
    });
    goBack();
  }
  return (
    <CountForm
      key={version}
      title={t('ownOutput.correct')}
      lead={`${shortTime(report.endAt)} · ${report.orderCode} · ${nameOf(report)}`}
      initial={report}
      reasons={read.data.scrapReasons}
      onSend={correct}
    >
      <p className="note">{t('ownOutput.howToCorrect')}</p>
    </CountForm>
  );
}
