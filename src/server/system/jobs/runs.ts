// A run's life in the database. Each step locks the job's row, so of several servers only one takes it.
import type { Message } from '@shared/core/i18n/messages';
import { mostRuns } from '@shared/system/jobs';
import type { Work } from '@server/core/context';
import type { Row, Tx } from '@server/core/db/schema';
import type { JobIdentity } from '../tables';
import { needsPlanning, planned, runsDue } from './plan';

export type Run = Row<'jobRun'>;

const identityOf = ({ name, group, task, days }: JobIdentity) => ({ name, group, task, days });

/** Undefined if the job has just been deleted. */
const lockJob = (tx: Tx, id: number) =>
  tx.selectFrom('job').selectAll().where('id', '=', id).forNoKeyUpdate().executeTakeFirst();

export const runsOf = (tx: Tx, jobId: number) =>
  tx.selectFrom('jobRun').selectAll().where('jobId', '=', jobId).orderBy('id').execute();

/** How many more runs a job can be given, beside those that it has. */
export const roomFor = (job: Row<'job'>, runs: number) => (runs > 0 && !job.overlaps ? 0 : mostRuns - runs);

export async function queueRun({ tx, changed }: Work, job: Row<'job'>) {
  await tx
    .insertInto('jobRun')
    .values({ jobId: job.id, ...identityOf(job) })
    .execute();
  changed('job');
}

/** Queues the runs that are due and plans its next run. One that has no room stays due, until its policy can be applied. */
export async function queueDue(work: Work, jobId: number) {
  const { tx, now, settings } = work;
  const job = await lockJob(tx, jobId);
  if (!job) return;
  const room = roomFor(job, (await runsOf(tx, jobId)).length);
  if (room <= 0 || !needsPlanning(job, now, settings.timeZone)) return;

  for (let owed = Math.min(runsDue(job, now), room); owed > 0; owed -= 1) await queueRun(work, job);
  await tx
    .updateTable('job')
    .set(planned(job, now, settings.timeZone))
    .where('id', '=', jobId)
    .execute();
  work.changed('job');
}

/** Marks as started the waiting runs that may start, and gives them to the caller to perform. */
export async function claimRuns({ tx, now }: Work, jobId: number): Promise<Run[]> {
  const job = await lockJob(tx, jobId);
  const ids = job ? startable(job, await runsOf(tx, jobId)).map(({ id }) => id) : [];
  if (ids.length === 0) return [];
  return tx.updateTable('jobRun').set({ startedAt: now, seenAt: now }).where('id', 'in', ids).returningAll().execute();
}

export function startable(job: Row<'job'>, runs: readonly Run[]): Run[] {
  const waiting = runs.filter(({ startedAt }) => startedAt === null);
  if (job.overlaps) return waiting;
  return waiting.length < runs.length ? [] : waiting.slice(0, 1);
}

export async function endRun({ tx, now, changed }: Work, run: Run, succeeded: boolean, message: Message) {
  const ok = Number(succeeded);
  await tx.updateTable('job').set({ lastOk: ok }).where('id', '=', run.jobId).execute();
  await tx.deleteFrom('jobRun').where('id', '=', run.id).execute();
  const outcome = { ok, message: JSON.stringify(message), startedAt: run.startedAt ?? now, at: now };
  await tx
    .insertInto('jobLog')
    .values({ jobId: run.jobId, ...identityOf(run), ...outcome })
    .execute();
  changed('job');
}

/** Fails a run whose server has gone silent, unless it has been heard from or dealt with meanwhile. */
export async function abandonRun(work: Work, { id, jobId, seenAt }: Run) {
  await lockJob(work.tx, jobId);
  const run = (await runsOf(work.tx, jobId)).find((other) => other.id === id && other.seenAt === seenAt);
  if (run) await endRun(work, run, false, { key: 'job.error.cutOff' });
}
