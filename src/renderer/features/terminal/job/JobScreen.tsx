import './job.css';
import type { ReactNode } from 'react';
import type { TerminalJob } from '@shared/terminal/jobs';
import { t } from '../api/texts';
import { FirstPieceRow, PaperRows } from '../bench/JobPanel';
import { Loaded } from '../kit/Loaded';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { useUnsent } from '../offline/outbox';
import { nameOf, piecesOf, shortTime, tones } from './JobRows';
import { NextStep } from './NextStep';
import { useAddressId, useJob } from './use-job';

function Progress({ job }: { job: TerminalJob }) {
  const { orderCode, dueDate, quantity, before } = job;
  const unsent = useUnsent(job.id);
  const [made, left] = [job.made + unsent.good, Math.max(job.left - unsent.good, 0)];
  const scrap = job.scrap + unsent.scrap;
  return (
    <section className="card job-progress">
      <h2>{nameOf(job)}</h2>
      <p className="muted">{`${orderCode} · ${t('terminalJob.due', { date: dueDate.slice(5) })}`}</p>
      <p className="job-figures">
        <span>
          <b className="figure">{made}</b>
          {` / ${quantity}`}
        </span>
        <span>
          {t('terminalJob.leftCount', { left })}
          {scrap > 0 && ` · ${t('terminalJob.scrapCount', { scrap })}`}
        </span>
      </p>
      <progress max={quantity} value={made} aria-label={t('terminalJob.good')} />
      {before && left > 0 && (
        <p className="muted">
          {t('terminalJob.passedOn', {
            before: before.name,
            waiting: Math.max(before.waiting - unsent.good - unsent.scrap, 0),
          })}
        </p>
      )}
    </section>
  );
}

function State({ job: { run, downFor, closedBecause, left, machineName } }: { job: TerminalJob }) {
  if (closedBecause) return <p className="note bad">{closedBecause}</p>;
  if (downFor !== null)
    return <p className="note bad">{t('terminalJob.down', { machine: machineName, reason: downFor })}</p>;
  if (!run) return left === 0 && <p className="note good">{t('terminalJob.allMade')}</p>;
  const { state, reason, since, isOwn, operatorName } = run;
  if (state === 'unknown') return <p className="note">{t('terminalJob.lapsed')}</p>;
  return (
    <p className={`note job-state ${tones[state]}`} role="status">
      <b>{[t(`terminalJob.state.${state}`), state !== 'fault' && reason].filter(Boolean).join(' · ')}</b>
      <span>
        {[!isOwn && operatorName, t('terminalJob.since', { time: shortTime(since) })].filter(Boolean).join(' · ')}
      </span>
    </p>
  );
}

interface Props {
  id: number;
  /** The home screen has this in place of a way back. */
  corner?: ReactNode;
  children?: ReactNode;
}

export function JobView({ id, corner, children }: Props) {
  const read = useJob(id);
  // An unsent report is later than the last one that the server knows.
  const unsent = useUnsent(id);
  return (
    <Screen
      title={read.data?.machineName ?? t('terminalJob.title')}
      back={!corner}
      corner={corner}
      footer={read.data && !read.data.closedBecause && <NextStep job={read.data} />}
    >
      <Loaded read={read}>
        {(job) => (
          <>
            <State job={job} />
            <Progress job={job} />
            <FirstPieceRow planId={job.id} />
            <PaperRows job={job} />
            <Row icon="bell" to={`/call/${job.machineId}`} title={t('help.call')} />
            {job.lastReport && unsent.good + unsent.scrap === 0 && (
              <Row
                to={`/output/${job.lastReport.id}`}
                title={t('terminalJob.mistyped', { pieces: piecesOf(job.lastReport) })}
                detail={t('terminalJob.putRight')}
              />
            )}
            <Row to={`/machine/${job.machineId}`} title={t('terminalJob.nextOnMachine')} />
          </>
        )}
      </Loaded>
      {children}
    </Screen>
  );
}

export const JobScreen = () => <JobView id={useAddressId()} />;
