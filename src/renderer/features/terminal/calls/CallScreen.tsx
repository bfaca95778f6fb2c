import { useState } from 'react';
import { useParams } from 'react-router-dom';
import type { CallKind } from '@shared/production/calls';
import { ApiError } from '@renderer/api/error';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { useTap } from '../kit/Button';
import { showResult } from '../kit/Result';
import { Screen } from '../kit/Screen';
import { CallCard } from './CallCard';
import { useOpenCalls } from './open-calls';
import { routes } from './routes';
import './calls.css';

const kinds: CallKind[] = ['fault', 'material', 'tool', 'quality'];
const mostNames = 5;

function KindButton({ kind, onClick }: { kind: CallKind; onClick: () => Promise<void> }) {
  return (
    <button type="button" className="call-kind" data-call={kind} {...useTap({ onClick })}>
      <b>{t(`help.kind.${kind}`)}</b>
      <span>{t(`help.about.${kind}`)}</span>
    </button>
  );
}

/** One tap calls. A call is never kept for later, since whoever waits for help must know that nobody has heard. */
export default function CallScreen() {
  const machineId = Number(useParams().machineId);
  const machine = useRead(routes.machines, { ids: [machineId] }).data?.[0];
  const { data } = useOpenCalls();
  const [note, setNote] = useState('');

  async function call(kind: CallKind) {
    const made = await submit(routes.raise, { machineId, kind, note }).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.kind === 'network')) throw error;
    });
    if (!made) return showResult({ tone: 'bad', title: t('help.notSent'), detail: t('help.notSentAdvice') });
    setNote('');
    const { isNew, told } = made;
    if (!isNew) return showResult({ tone: 'good', title: t('help.alreadyCalled'), detail: t('help.stillOpen') });
    if (told.length === 0)
      return showResult({ tone: 'warn', title: t('help.nobodyTold'), detail: t('help.nobodyToldAdvice') });
    const names = told.slice(0, mostNames).join(t('common.separator')) + (told.length > mostNames ? '…' : '');
    showResult({ tone: 'good', title: t('help.called'), detail: t('help.told', { names }) });
  }

  const footer = (
    <>
      <input
        maxLength={200}
        aria-label={t('help.note')}
        placeholder={t('help.note')}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <div className="two-columns">
        {kinds.map((kind) => (
          <KindButton key={kind} kind={kind} onClick={() => call(kind)} />
        ))}
      </div>
    </>
  );
  const here = data?.calls.filter((one) => one.machineId === machineId) ?? [];
  return (
    <Screen title={t('help.call')} back footer={footer}>
      {here.map((one) => (
        <CallCard key={one.id} call={one} mayAnswer={!!data?.mayAnswer} />
      ))}
      {here.length === 0 && (
        <div className="empty stack">
          <h2 className="call-machine">{machine?.label}</h2>
          <p>{t('help.howTo')}</p>
        </div>
      )}
    </Screen>
  );
}
