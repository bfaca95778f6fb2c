import { useState } from 'react';
import type { TerminalJob } from '@shared/terminal/jobs';
import { useNetwork } from '../api/session';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Row } from '../kit/Row';
import { Screen, useBack } from '../kit/Screen';
import { sendOrKeep, useUnsent } from '../offline/outbox';
import { CountForm, type Count, type Doubt } from './CountForm';
import { nameOf, piecesOf, shortTime } from './JobRows';
import { useAddressId, useJob } from './use-job';

/** What the job can still take, once the reports that wait for the network are booked. */
function useRoom({ id, left, room, before }: TerminalJob) {
  const unsent = useUnsent(id);
  return {
    left: Math.max(left - unsent.good, 0),
    room: Math.max(room - unsent.good, 0),
    waiting: before ? Math.max(before.waiting - unsent.good - unsent.scrap, 0) : Infinity,
  };
}

/** What a person has typed over the job's own values. */
type Details = Partial<Record<'startAt' | 'endAt' | 'materialBatch' | 'note', string>>;

function ReportForm({ job }: { job: TerminalJob }) {
  const goBack = useBack();
  const { offline } = useNetwork();
  const { left, room, waiting } = useRoom(job);
  const [typed, setTyped] = useState<Details>({});
  const [showsDetails, setShowsDetails] = useState(false);
  const { before } = job;
  const details = {
    startAt: typed.startAt || job.unreportedFrom,
    endAt: (typed.endAt ?? job.unreportedUntil) || undefined,
    materialBatch: typed.materialBatch ?? job.materialBatch,
    note: typed.note ?? '',
  };

  function doubtOf({ good, scrap }: Omit<Count, 'scrapReason'>): Doubt | undefined {
    // Without the network these figures may be old, so the server has the last word.
    const tone = offline ? 'warn' : 'bad';
    if (before && good + scrap > waiting) {
      const facts = { before: before.name, waiting, held: before.held };
      return { tone, text: t(before.held > 0 ? 'terminalJob.beyond.held' : 'terminalJob.beyond.passedOn', facts) };
    }
    if (good > room) return { tone, text: t('terminalJob.beyond.order', { left, room }) };
    return good > left ? { tone: 'warn', text: t('terminalJob.beyond.plan', { left, over: good - left }) } : undefined;
  }

  async function send(count: Count) {
    const report = { planId: job.id, machineId: job.machineId, ...details, ...count };
    const sent = await sendOrKeep(report, `${job.orderCode} · ${nameOf(job)}`);
    const lot = !sent.kept && sent.lotCode;
    const lines = [
      piecesOf(count),
      count.good < left ? t('terminalJob.leftCount', { left: left - count.good }) : t('terminalJob.allMade'),
      lot && t('terminalJob.lot', { lot }),
      sent.kept && t('terminalJob.keptHint'),
    ];
    showResult({
      tone: sent.kept ? 'warn' : 'good',
      title: t(sent.kept ? 'terminalJob.kept' : 'terminalJob.reported'),
      detail: lines.filter(Boolean).join('\n'),
    });
    goBack();
  }

  const timeInput = (name: 'startAt' | 'endAt') => (
    <label>
      {t(`terminalJob.${name}`)}
      <input
        type="datetime-local"
        value={details[name]?.slice(0, 16).replace(' ', 'T') ?? ''}
        onChange={({ target: { value } }) => setTyped({ ...typed, [name]: value && `${value.replace('T', ' ')}:00` })}
      />
    </label>
  );
  const textInput = (name: 'materialBatch' | 'note', maxLength: number) => (
    <label>
      {t(`terminalJob.${name}`)}
      <input
        value={details[name]}
        maxLength={maxLength}
        onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
      />
    </label>
  );
  const close = () => setShowsDetails(false);
  const detailsScreen = (
    <Screen
      title={t('terminalJob.moreDetails')}
      back={close}
      footer={
        <Button tone="primary" onClick={close}>
          {t('terminal.ok')}
        </Button>
      }
    >
      {timeInput('startAt')}
      {timeInput('endAt')}
      {textInput('materialBatch', 50)}
      {textInput('note', 200)}
    </Screen>
  );
  const offered = Math.min(left, room, waiting);
  return (
    <CountForm
      title={t('terminalJob.step.report')}
      lead={`${job.machineName} · ${job.orderCode} · ${nameOf(job)}`}
      offer={{
        good: offered,
        label: t(waiting < left ? 'terminalJob.allPassedOn' : 'terminalJob.allLeft', { pieces: offered }),
      }}
      reasons={job.scrapReasons}
      doubtOf={doubtOf}
      onSend={send}
      cover={showsDetails && detailsScreen}
    >
      <Row
        icon="clock"
        title={`${shortTime(details.startAt)} – ${details.endAt ? shortTime(details.endAt) : t('terminalJob.now')}`}
        detail={
          details.materialBatch
            ? t('terminalJob.batch', { batch: details.materialBatch })
            : t('terminalJob.moreDetails')
        }
        onClick={() => setShowsDetails(true)}
      />
    </CountForm>
  );
}

export function ReportScreen() {
  const read = useJob(useAddressId());
  if (read.data) return <ReportForm job={read.data} />;
  return (
    <Screen title={t('terminalJob.step.report')} back>
      <Loaded read={read}>{() => null}</Loaded>
    </Screen>
  );
}
