// Good and scrapped pieces on a number pad, and the reason for scrap: for a new report, and for putting one right.
import './job.css';
import { useState, type ReactNode } from 'react';
import type { TerminalJob } from '@shared/terminal/jobs';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { NumberPad } from '../kit/NumberPad';
import { Screen } from '../kit/Screen';

export interface Count {
  good: number;
  scrap: number;
  scrapReason: string;
}

/** What is wrong with a count. A `bad` one cannot be sent. */
export interface Doubt {
  tone: 'warn' | 'bad';
  text: string;
}

interface Props {
  title: string;
  lead: ReactNode;
  /** The report that is being put right, which may go down to nothing. */
  initial?: Count;
  /** The good pieces that one tap fills in. */
  offer?: { good: number; label: string };
  reasons: TerminalJob['scrapReasons'];
  doubtOf?: (count: Omit<Count, 'scrapReason'>) => Doubt | undefined;
  onSend: (count: Count) => Promise<unknown>;
  /** A screen that shows in place of the form, which keeps its count meanwhile. */
  cover?: ReactNode;
  children?: ReactNode;
}

export function CountForm({ title, lead, initial, offer, reasons, doubtOf, onSend, cover, children }: Props) {
  const [count, setCount] = useState({ good: initial?.good ?? 0, scrap: initial?.scrap ?? 0 });
  const [field, setField] = useState<keyof typeof count>('good');
  /** The first digit replaces the number that a field had when it was chosen. */
  const [isFresh, setFresh] = useState(true);
  const [asksWhy, setAsksWhy] = useState(false);
  const { good, scrap } = count;
  const doubt = doubtOf?.(count);
  const isEmpty = good + scrap === 0;
  const needsReason = scrap > 0 && reasons.length > 0;

  function choose(next: typeof field) {
    setField(next);
    setFresh(true);
  }
  function type(digits: string) {
    setCount({ ...count, [field]: Number(digits) });
    setFresh(false);
  }
  // After a refusal the count is on the screen again, to be changed.
  const send = (scrapReason = '') => onSend({ ...count, scrapReason }).finally(() => setAsksWhy(false));

  if (cover) return cover;
  // The note lies where the last button was, so that a double tap picks no reason.
  if (asksWhy)
    return (
      <Screen
        title={t('terminalJob.whyScrap')}
        back={() => setAsksWhy(false)}
        footer={<p className="note">{t('terminalJob.reasonSends', count)}</p>}
      >
        <div className="two-columns at-thumb">
          {reasons.map(({ value, label }) => (
            <Button key={value} chosen={value === initial?.scrapReason || undefined} onClick={() => send(value)}>
              {label}
            </Button>
          ))}
        </div>
      </Screen>
    );

  const sending =
    initial && isEmpty ? 'ownOutput.takeBack' : doubt?.tone === 'warn' ? 'terminalJob.sendAnyway' : 'terminalJob.send';
  const footer = (
    <>
      <NumberPad value={isFresh ? '' : String(count[field])} onChange={type} maxLength={6} />
      <Button
        tone={initial && isEmpty ? 'bad' : 'primary'}
        disabled={(isEmpty && !initial) || doubt?.tone === 'bad'}
        onClick={() => (needsReason ? setAsksWhy(true) : send())}
      >
        {t(needsReason ? 'terminalJob.chooseReason' : sending)}
      </Button>
    </>
  );
  return (
    <Screen title={title} back footer={footer}>
      <p className="muted">{lead}</p>
      <div className="side-by-side counts">
        {(['good', 'scrap'] as const).map((name) => (
          <Button key={name} chosen={name === field} onClick={() => choose(name)}>
            {t(`terminalJob.${name}`)} <b className="figure">{count[name]}</b>
          </Button>
        ))}
      </div>
      {doubt && (
        <p className={`note ${doubt.tone}`} role="alert">
          {doubt.text}
        </p>
      )}
      {offer && offer.good > 0 && (
        <Button
          onClick={() => {
            setCount({ ...count, good: offer.good });
            choose('good');
          }}
        >
          {offer.label}
        </Button>
      )}
      {children}
    </Screen>
  );
}
