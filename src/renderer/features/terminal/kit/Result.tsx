import { useEffect, type ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf } from '@renderer/api/error';
import { useSession } from '../api/session';
import { t } from '../api/texts';
import { Icon } from './Icon';

interface Outcome {
  /** `warn` is for what is neither done nor refused, such as a report that waits for the network. */
  tone: 'good' | 'warn' | 'bad';
  title: string;
  detail?: ReactNode;
  /** A green result leaves by itself, unless it has something to read or copy down. */
  stay?: boolean;
}

const useOutcome = create<{ outcome?: Outcome }>(() => ({}));
const close = () => useOutcome.setState({ outcome: undefined });

useSession.subscribe((now, before) => now.signedIn?.token !== before.signedIn?.token && close());

/** Fills the screen, over whatever screen comes next. */
export function showResult(outcome: Outcome) {
  useOutcome.setState({ outcome });
}

export const showFailure = (error: unknown) =>
  showResult({ tone: 'bad', title: t('terminal.notDone'), detail: messageOf(error) });

const glance = 2500;
const icons = { good: 'check', warn: 'clock', bad: 'cross' } as const;

export function Result() {
  const { outcome } = useOutcome();
  useEffect(() => {
    const timer = outcome?.tone === 'good' && !outcome.stay ? setTimeout(close, glance) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);

  if (!outcome) return null;
  return (
    <div className={`result ${outcome.tone}`} role="alertdialog" aria-modal aria-label={outcome.title}>
      <div>
        <Icon name={icons[outcome.tone]} />
        <h2>{outcome.title}</h2>
        {outcome.detail && <div>{outcome.detail}</div>}
      </div>
      <button type="button" className="button" autoFocus onClick={close}>
        {t('terminal.ok')}
      </button>
    </div>
  );
}
