import { useState, type ReactNode } from 'react';
import type { Stop } from '@shared/crib/override';
import { ApiError } from '@renderer/api/error';
import { submit } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Scanner } from '../kit/Scanner';
import { Screen } from '../kit/Screen';
import { routes } from './routes';

interface Props {
  /** `text` is the refusal, with its rule and figures. */
  stop: Stop & { text: string };
  /** Sends the take again. */
  onTake: () => Promise<void>;
  onBack: () => void;
  children: ReactNode;
}

/** A foreman lets a stopped take through, on the taker's own screen. */
export function Override({ stop, onTake, onBack, children }: Props) {
  const [badge, setBadge] = useState('');
  const [reason, setReason] = useState('');
  const [password, setPassword] = useState<string>();
  const [scanning, setScanning] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function allow() {
    try {
      await submit(routes.override, { ...stop.stopped, badge, reason, password: password || null });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.reply.fields?.password) setPassword('');
      return setProblem(error.message);
    }
    await onTake();
  }
  async function tryAgain() {
    await onTake();
    setProblem(t('bench.stop.still'));
  }
  function onCode(text: string) {
    setBadge(text);
    setScanning(false);
  }

  if (scanning)
    return (
      <Screen title={t('override.title')} back={() => setScanning(false)}>
        <Scanner prompt={t('override.field.badge')} onCode={onCode} />
      </Screen>
    );
  return (
    <Screen
      title={t('bench.stop.title')}
      back={onBack}
      footer={
        <>
          {problem && (
            <p className="note warn" role="alert">
              {problem}
            </p>
          )}
          <Button tone="primary" disabled={!badge || !reason.trim()} onClick={allow}>
            {t('override.allow')}
          </Button>
        </>
      }
    >
      <p className="note bad">{stop.text}</p>
      {children}
      <div className="with-button">
        <label>
          {t('bench.stop.foreman')}
          <input
            type="password"
            autoComplete="new-password"
            maxLength={200}
            value={badge}
            onChange={({ target }) => setBadge(target.value)}
          />
        </label>
        <Button icon="scan" onClick={() => setScanning(true)}>
          {t('bench.stop.scan')}
        </Button>
      </div>
      <label>
        {t('override.field.reason')}
        <input maxLength={200} value={reason} onChange={({ target }) => setReason(target.value)} />
      </label>
      {password !== undefined && (
        <label>
          {t('override.field.password')}
          <input
            type="password"
            autoComplete="new-password"
            autoFocus
            value={password}
            onChange={({ target }) => setPassword(target.value)}
          />
        </label>
      )}
      <Button onClick={tryAgain}>{t('bench.stop.allowedElsewhere')}</Button>
    </Screen>
  );
}
