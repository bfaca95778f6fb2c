import { useState, type ReactNode } from 'react';
import { day } from '@shared/core/time';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Screen } from '../kit/Screen';
import { useSending, useWaiting } from './outbox';
import { routes } from './routes';
import { wallTime } from './server-clock';
import { forget, type Unsent } from './unsent';

/** Until then, only its author can send a report or give it up. */
const abandonedAfter = 7 * day;

interface CardProps {
  label: string;
  good: number;
  scrap: number;
  madeAt: string;
  children?: ReactNode;
}

const ReportCard = ({ label, good, scrap, madeAt, children }: CardProps) => (
  <article className="card stack">
    <div>
      <h3>{t(scrap > 0 ? 'keptReport.withScrap' : 'keptReport.pieces', { good, scrap })}</h3>
      <p>{label}</p>
      <p className="muted">{madeAt.slice(5, 16)}</p>
    </div>
    {children}
  </article>
);

const cardOf = ({ label, report, endAt, clock, ownTime }: Unsent) => ({
  label,
  good: report.good,
  scrap: report.scrap,
  madeAt: endAt ?? wallTime(clock?.made ?? ownTime),
});

/** Asks first. `children` are the buttons beside it. */
function Discard({ onDiscard, children }: { onDiscard: () => unknown; children?: ReactNode }) {
  const [asking, setAsking] = useState(false);
  if (!asking)
    return (
      <div className="side-by-side">
        <Button onClick={() => setAsking(true)}>{t('keptReport.discard')}</Button>
        {children}
      </div>
    );
  return (
    <>
      <p role="alert">{t('keptReport.confirmDiscard')}</p>
      <div className="side-by-side">
        <Button onClick={() => setAsking(false)}>{t('keptReport.keep')}</Button>
        <Button tone="bad" onClick={onDiscard}>
          {t('keptReport.discard')}
        </Button>
      </div>
    </>
  );
}

async function discard(key: string) {
  await submit(routes.discard, { key });
  forget(key);
}

export function UnsentScreen() {
  const refused = useRead(routes.refused, {}).data?.reports ?? [];
  const { own, others } = useWaiting();
  const { stuck } = useSending();
  const [openedAt] = useState(Date.now);
  return (
    <Screen title={t('keptReport.title')} back>
      {refused.length + own.length + others.length === 0 && <p className="empty">{t('keptReport.none')}</p>}
      {refused.map(({ key, cause, ...report }) => (
        <ReportCard key={key} {...report}>
          <p className="note bad">{cause}</p>
          <Discard onDiscard={() => discard(key)}>
            <Button tone="primary" to={`/unsent/${key}`}>
              {t('keptReport.correct')}
            </Button>
          </Discard>
        </ReportCard>
      ))}
      {own.length > 0 && <p className="note warn">{t('keptReport.willBeSent')}</p>}
      {own.map((unsent) => (
        <ReportCard key={unsent.key} {...cardOf(unsent)}>
          {stuck?.key === unsent.key && (
            <>
              <p className="note bad">{stuck.cause}</p>
              <Discard onDiscard={() => discard(unsent.key)} />
            </>
          )}
        </ReportCard>
      ))}
      {others.map((unsent) => (
        <ReportCard key={unsent.key} {...cardOf(unsent)}>
          <p className="note warn">{t('keptReport.waitsFor', { name: unsent.authorName })}</p>
          {openedAt - unsent.ownTime > abandonedAfter && (
            <>
              <p>{t('keptReport.abandoned')}</p>
              <Discard onDiscard={() => forget(unsent.key)} />
            </>
          )}
        </ReportCard>
      ))}
    </Screen>
  );
}
