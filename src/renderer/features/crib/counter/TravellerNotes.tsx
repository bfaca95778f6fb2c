import { Button } from 'antd';
import type { ReactNode } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { useT } from '@renderer/state/i18n';
import { optionKeys } from './lines';
import type { CounterState, Input } from './state';
import { jobName, keyedJobs, shownTraveller } from './traveller';
import './traveller.css';

type Counted = Parameters<typeof productTitle>[0] & { quantity: number };

function Notes<Row extends Counted>(props: {
  title: string;
  rows?: readonly Row[];
  about?: (row: Row) => ReactNode;
  isWarning?: boolean;
}) {
  const { title, rows = [], about, isWarning } = props;
  return (
    rows.length > 0 && (
      <section aria-label={title} data-warning={isWarning}>
        <h3>{title}</h3>
        {rows.map((row, index) => (
          // oxlint-disable-next-line react/no-array-index-key -- rows of plain text
          <p key={index}>
            {productTitle(row)} <span>{`× ${row.quantity}`}</span>
            <small>{about?.(row)}</small>
          </p>
        ))}
      </section>
    )
  );
}

/** Beside a traveller's list: which job it is for, and what is not on it. */
export function TravellerNotes({ state, send }: { state: CounterState; send: (input: Input) => void }) {
  const t = useT();
  const { order, kit, back } = shownTraveller(state) ?? {};
  if (!order) return null;
  const keyed = keyedJobs(state);
  return (
    <div className="counter-traveller" tabIndex={0} role="group" aria-label={order.name}>
      {kit && <p className="muted">{kit.jobs[0]?.partName}</p>}
      {kit?.jobs.map((job, index) => (
        <Button
          key={`${job.stepId} ${job.planId}`}
          type={job.chosen ? 'primary' : 'default'}
          aria-pressed={job.chosen}
          onClick={() => send({ kind: 'kitJob', index })}
        >
          {keyed.includes(job) && <kbd>{optionKeys[index]}</kbd>}
          <span>{[jobName(job), job.operatorName].filter(Boolean).join(' · ')}</span>
        </Button>
      ))}
      {!!kit?.forPieces && <p className="muted">{t('counter.traveller.forPieces', { pieces: kit.forPieces })}</p>}
      <Notes isWarning title={t('counter.traveller.short')} rows={kit?.short} about={({ tNumbers }) => tNumbers} />
      <Notes title={t('counter.traveller.kept')} rows={kit?.kept} />
      <Notes
        title={t('counter.traveller.stays')}
        rows={back?.keep}
        about={({ orderCode }) => t('counter.traveller.keepFor', { order: orderCode })}
      />
      <Notes title={t('counter.traveller.withOthers')} rows={back?.withOthers} about={({ holderName }) => holderName} />
    </div>
  );
}
