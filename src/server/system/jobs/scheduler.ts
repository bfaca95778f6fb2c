import type { Message } from '@shared/core/i18n/messages';
import { minute } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import { databaseFailure } from '@server/core/db/failures';
import { toRefusal } from '@server/core/http/to-refusal';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import type { RunInWorker } from '@server/core/worker/queue';
import { clockWatch } from '../clock/watch';
import { tasksOf } from '../declarations';
import { needsPlanning } from './plan';
import { abandonRun, claimRuns, endRun, queueDue, roomFor, startable, type Run } from './runs';

const tickInterval = 1000;
const heartbeatInterval = 20_000;
/** A run whose server has been silent for this long was cut off. */
const longestSilence = 2 * minute;

/** Runs the jobs that are due. All that it knows is in the database, so any number of servers can each have one. */
export function createScheduler(services: Services, runInWorker: RunInWorker) {
  const { database, clock, log } = services;
  const stopping = new AbortController();
  const clockIsTrusted = clockWatch(services);
  const underWay = new Map<number, Promise<void>>();
  let lastTick: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  const act = <T>(action: (work: Work) => Promise<T>) => transact(services, { actor: jobActor('scheduler') }, action);

  function causeOf(error: unknown, { task }: Run): Message {
    if (stopping.signal.aborted) return { key: 'job.error.stopped' };
    if (!(error instanceof Refusal)) log.error({ err: error, task }, 'a job failed');
    if (!(error instanceof Refusal) && !databaseFailure(error)) return { key: 'job.error.unexpected' };
    const { key, params } = toRefusal(error);
    return { key, params };
  }

  async function runTask({ task, days, startedAt }: Run) {
    const known = tasksOf(services).find(({ name }) => name === task);
    if (!known) throw new Refusal('job.error.unknownTask', { target: task });
    const { run, days: age } = known;
    return run({
      services,
      now: startedAt ?? clock(),
      runInWorker,
      signal: stopping.signal,
      days: days ?? age?.usual ?? 0,
    });
  }

  function begin(run: Run) {
    const ended = runTask(run)
      .then(
        (message) => act((work) => endRun(work, run, true, message)),
        (error: unknown) => act((work) => endRun(work, run, false, causeOf(error, run))),
      )
      .catch((error: unknown) => log.warn(error, 'could not write the job log'))
      .finally(() => underWay.delete(run.id));
    underWay.set(run.id, ended);
  }

  const allRuns = () => database.reader.selectFrom('jobRun').selectAll().orderBy('id').execute();

  async function watchRuns(now: number) {
    for (const run of await allRuns()) {
      // A clock that was set back must not hide a dead run either.
      const silence = Math.abs(now - (run.seenAt ?? now));
      if (!underWay.has(run.id)) {
        if (silence > longestSilence) await act((work) => abandonRun(work, run));
      } else if (silence > heartbeatInterval) {
        await database.write((tx) => tx.updateTable('jobRun').set({ seenAt: now }).where('id', '=', run.id).execute());
      }
    }
  }

  /** Reads first, so that an idle factory is never written to. */
  async function poll() {
    if (stopping.signal.aborted || !(await clockIsTrusted())) return;
    await watchRuns(clock());
    const { timeZone } = await services.settings();
    const runs = await allRuns();
    for (const job of await database.reader.selectFrom('job').selectAll().orderBy('id').execute()) {
      const own = runs.filter(({ jobId }) => jobId === job.id);
      const due = needsPlanning(job, clock(), timeZone) && roomFor(job, own.length) > 0;
      if (due) await act((work) => queueDue(work, job.id));
      if (due || startable(job, own).length > 0) (await act((work) => claimRuns(work, job.id))).forEach(begin);
    }
  }

  /** Starts whatever is due at the clock's time, and does not wait for it. */
  function tick() {
    const done = lastTick.then(poll);
    lastTick = done.catch(() => undefined);
    return done;
  }

  /** Resolves once the runs that this server has started have ended. */
  const idle = async () => void (await Promise.all(underWay.values()));

  function keepTicking(failing = false) {
    if (stopping.signal.aborted) return;
    const again = () =>
      tick().then(
        () => keepTicking(),
        (error: unknown) => {
          // Once for an outage, not once a second.
          if (!failing) log.warn(error, 'could not look for due jobs');
          keepTicking(true);
        },
      );
    timer = setTimeout(() => void again(), tickInterval);
  }

  async function stop() {
    stopping.abort();
    clearTimeout(timer);
    await lastTick;
    await idle();
  }

  return { start: () => keepTicking(), tick, idle, stop };
}
