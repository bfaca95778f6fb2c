// The buttons under a job: the likeliest step large, and the others beside each other above it.
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { TerminalJob } from '@shared/terminal/jobs';
import { ApiError } from '@renderer/api/error';
import { queryClient, submit } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import type { IconName } from '../kit/Icon';
import { showResult } from '../kit/Result';
import { useUnsent } from '../offline/outbox';
import { routes } from './routes';

type Booked = 'setUp' | 'start' | 'finish';
type Step = Booked | 'resume' | 'takeOver' | 'report' | 'stop' | 'nextJob';

const icons: Partial<Record<Step, IconName>> = { setUp: 'tool', start: 'play', resume: 'play', report: 'check' };

/** The first is the likeliest. */
function stepsOf({ run, left, room, goesOnWith, downFor }: TerminalJob): [Step, ...Step[]] {
  if (!run && left === 0) return room > 0 ? ['nextJob', 'report'] : ['nextJob'];
  if (downFor !== null) return run ? ['report', 'finish'] : ['report'];
  if (!run) return goesOnWith === 'setup' ? ['setUp', 'start', 'report'] : ['start', 'setUp', 'report'];
  if (!run.isOwn) return ['takeOver', 'report', 'stop'];
  if (run.state === 'running') return ['report', 'stop', 'finish'];
  if (run.state === 'setup') return ['start', 'report', 'stop', 'finish'];
  return ['resume', goesOnWith === 'setup' ? 'start' : 'setUp', 'report', 'finish'];
}

const canTakeOver = (error: unknown): error is ApiError =>
  error instanceof ApiError && !!(error.reply.data as { canTakeOver?: boolean } | undefined)?.canTakeOver;

/** A step that waits for a yes. */
interface Question {
  text: string;
  step: Booked;
  takeOver: boolean;
}

export function NextStep({ job }: { job: TerminalJob }) {
  const navigate = useNavigate();
  const [question, setQuestion] = useState<Question>();
  const left = job.left - useUnsent(job.id).good;

  async function book(step: Booked, takeOver = false) {
    try {
      await submit(routes[step], { planId: job.id, takeOver });
    } catch (error) {
      if (!canTakeOver(error)) throw error;
      return setQuestion({ text: error.message, step, takeOver: true });
    }
    showResult({ tone: 'good', title: t(`terminalJob.done.${step}`), detail: `${job.machineName} · ${job.partName}` });
    setQuestion(undefined);
    // The home screen must not open on the job before this one.
    await queryClient.refetchQueries({ queryKey: [routes.mine.path] });
    return navigate('/', { replace: true });
  }

  const goOn = () => book(job.goesOnWith === 'setup' ? 'setUp' : 'start');
  const taps: Record<Step, () => unknown> = {
    setUp: () => book('setUp'),
    start: () => book('start'),
    resume: goOn,
    takeOver: goOn,
    report: () => navigate(`/job/${job.id}/report`),
    stop: () => navigate(`/machine/${job.machineId}/stop`),
    nextJob: () => navigate(`/machine/${job.machineId}`, { replace: true }),
    finish: () =>
      left > 0
        ? setQuestion({ text: t('terminalJob.finishEarly', { left }), step: 'finish', takeOver: false })
        : book('finish'),
  };

  if (question)
    return (
      <>
        <p className="note warn" role="alert">
          {question.text}
        </p>
        <div className="side-by-side">
          <Button onClick={() => setQuestion(undefined)}>{t('common.cancel')}</Button>
          <Button tone="primary" onClick={() => book(question.step, question.takeOver)}>
            {t(question.takeOver ? 'terminalJob.step.takeOver' : 'terminalJob.finishAnyway')}
          </Button>
        </div>
      </>
    );

  const [next, ...others] = stepsOf(job);
  function labelOf(step: Step) {
    if (step === 'resume' && job.goesOnWith === 'setup') return t('terminalJob.resumeSetUp');
    return t(step === 'setUp' && job.run ? 'terminalJob.setUpAgain' : `terminalJob.step.${step}`);
  }
  return (
    <>
      {others.length > 0 && (
        <div className="side-by-side other-steps">
          {others.map((step) => (
            <Button key={step} onClick={taps[step]}>
              {labelOf(step)}
            </Button>
          ))}
        </div>
      )}
      <div className="next-step">
        <Button key={next} tone="primary" icon={icons[next]} onClick={taps[next]}>
          {labelOf(next)}
        </Button>
      </div>
    </>
  );
}
