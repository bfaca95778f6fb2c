import './job.css';
import { useRead } from '../api/queries';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { nameOf, shortTime } from './JobRows';
import { routes } from './routes';

interface Sums {
  good: number;
  scrap: number;
  rejected: number;
}

const lossesOf = ({ scrap, rejected }: Sums) =>
  [t('terminalJob.scrapCount', { scrap }), rejected > 0 && t('ownOutput.rejected', { rejected })]
    .filter(Boolean)
    .join(' · ');

const Total = ({ title, when, sums }: { title: string; when: string; sums: Sums }) => (
  <section className="card" aria-label={title}>
    <h2>{title}</h2>
    <p className="muted">{when}</p>
    <p className="figure">{sums.good}</p>
    <p className="muted">{lossesOf(sums)}</p>
  </section>
);

export default function OwnOutputScreen() {
  const read = useRead(routes.ownOutput, {});
  return (
    <Screen title={t('ownOutput.title')} back>
      <Loaded read={read}>
        {({ shift, month, work, reports }) => (
          <>
            <div className="side-by-side">
              <Total title={t('ownOutput.shift')} when={`${shift.day.slice(5)} ${shift.name}`} sums={shift} />
              <Total title={t('ownOutput.month')} when={month.name} sums={month} />
            </div>
            {reports.length > 0 ? <h2>{t('ownOutput.reports')}</h2> : <p className="empty">{t('ownOutput.none')}</p>}
            {reports.map((report) => (
              <Row
                key={report.id}
                to={`/output/${report.id}`}
                title={nameOf(report)}
                detail={[
                  shortTime(report.endAt),
                  report.scrap > 0 && t('terminalJob.scrapCount', { scrap: report.scrap }),
                  report.scrapReasonName,
                ]
                  .filter(Boolean)
                  .join(' · ')}
                end={<b>{report.good}</b>}
              />
            ))}
            {work.length > 0 && <h2>{t('ownOutput.byPart')}</h2>}
            {work.map((one, index) => (
              <Row key={index} title={nameOf(one)} detail={lossesOf(one)} end={<b>{one.good}</b>} />
            ))}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
