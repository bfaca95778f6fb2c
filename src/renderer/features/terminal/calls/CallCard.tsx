import { useState } from 'react';
import { submit } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { showResult } from '../kit/Result';
import type { OpenCall } from './open-calls';
import { routes } from './routes';
import './calls.css';

function Standing({ call }: { call: OpenCall }) {
  if (call.status === 'waiting')
    return <p className="note warn">{t(call.escalatedAt ? 'help.wentHigher' : 'help.waiting')}</p>;
  return (
    <p className="note good">{t(call.answeredByMe ? 'help.youCome' : 'help.coming', { name: call.answererName })}</p>
  );
}

/** An open call, with what this person can do about it. Resolving takes a second tap, which gives room for a note. */
export function CallCard({ call, mayAnswer }: { call: OpenCall; mayAnswer: boolean }) {
  const { id, kind, machineName: machine, isMine, status } = call;
  const [result, setResult] = useState<string>();

  async function answer() {
    await submit(routes.answer, { id });
    showResult({
      tone: 'good',
      title: t('help.answered', { machine }),
      detail: t('help.callerSees', { name: call.callerName }),
    });
  }
  async function resolve() {
    await submit(routes.resolve, { id, result });
    showResult({ tone: 'good', title: t('help.resolved'), detail: machine });
  }
  async function withdraw() {
    await submit(routes.withdraw, { id });
    showResult({ tone: 'good', title: t('help.withdrawn'), detail: machine });
  }

  const choices = (
    <>
      {mayAnswer && !isMine && status === 'waiting' && (
        <Button tone="primary" onClick={answer}>
          {t('help.answer')}
        </Button>
      )}
      <div className="side-by-side">
        {isMine && <Button onClick={withdraw}>{t('help.withdraw')}</Button>}
        <Button tone={call.answeredByMe ? 'good' : 'plain'} onClick={() => setResult('')}>
          {t('help.resolve')}
        </Button>
      </div>
    </>
  );
  const resolving = (
    <>
      <label>
        {t('help.result')}
        <input maxLength={200} value={result} onChange={({ target }) => setResult(target.value)} />
      </label>
      <div className="side-by-side">
        <Button onClick={() => setResult(undefined)}>{t('help.notYet')}</Button>
        <Button tone="good" onClick={resolve}>
          {t('help.endCall')}
        </Button>
      </div>
    </>
  );

  return (
    <section className="card stack call-card" aria-label={`${machine} ${t(`help.kind.${kind}`)}`}>
      <header>
        <h2>{machine}</h2>
        <span className="tag" data-call={kind}>
          {t(`help.kind.${kind}`)}
        </span>
      </header>
      <p className="muted">
        {t(call.minutes === 0 ? 'help.justNow' : 'help.calledAgo', { name: call.callerName, minutes: call.minutes })}
      </p>
      {call.note && <p>{call.note}</p>}
      <Standing call={call} />
      {result === undefined ? choices : resolving}
    </section>
  );
}
