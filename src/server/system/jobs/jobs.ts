import { sql } from 'kysely';
import type { ValueOf } from '@shared/core/api/choices';
import type { Parsed } from '@shared/core/api/route';
import { nextFirings } from '@shared/system/cron';
import { jobs, readTarget, type jobOutcomes } from '@shared/system/jobs';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { insertRow, lockRow, requireVersion, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { fieldLabel } from '@server/core/field-labels';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { scopeFor } from '../access/data-scope';
import { tasksOf } from '../declarations';
import { jobNameIn, targetIn, targetPrefix } from './job-log';
import { planned } from './plan';
import { queueRun, roomFor, runsOf } from './runs';

const mostDays = 3650;

const lastOutcome = sql<ValueOf<typeof jobOutcomes> | null>`case
  when exists (select 1 from "jobRun" where "jobRun"."jobId" = job.id) then 'running'
  when "lastOk" = 1 then 'succeeded'
  when "lastOk" = 0 then 'failed' end`;

const rows = listing(jobs.list, {
  query: (reading) =>
    reading.db
      .selectFrom('job')
      .select(['id as jobId', 'group as jobGroup', 'cron as cronExpression', 'misfire as misfirePolicy'])
      .select(['enabled as status', 'nextAt as nextValidTime', 'remark', 'createdAt as createTime', 'version'])
      .select([jobNameIn('job', reading).as('jobName'), targetIn('job').as('invokeTarget')])
      .select([sql<'0' | '1'>`case "overlaps" when 1 then '0' else '1' end`.as('concurrent')])
      .select(lastOutcome.as('lastOutcome')),
  order: ['jobId'],
});

/** A target only ever picks a task from the list. Nothing in it is run. */
function checkedTarget(work: Work, target: string) {
  const under = { field: 'invokeTarget' };
  const { name, days = null } = readTarget(target) ?? {};
  const task = tasksOf(work).find((known) => targetPrefix + known.name === name);
  if (!task) throw new Refusal('job.error.unknownTask', { target }, under);

  const age = task.days;
  if (!age && days !== null) throw new Refusal('job.error.noArgument', {}, under);
  if (age && (days === null || days < age.least || days > mostDays))
    throw new Refusal('job.error.days', { least: age.least, most: mostDays }, under);
  return { task: task.name, days };
}

async function requireMayRun({ tx, actor, modules }: Work, task: string) {
  const permission = tasksOf({ modules }).find(({ name }) => name === task)?.permission;
  if (!permission) return;
  requirePermission(actor, permission);
  (await scopeFor(tx, actor, permission)).require({ orgId: null });
}

function requireFuture({ now, settings }: Work, cron: string) {
  if (nextFirings(cron, now, settings.timeZone, 1).length === 0)
    throw new Refusal('job.error.cronNever', {}, { field: 'cronExpression' });
}

async function checked(work: Work, form: Parsed<typeof jobs.add>, except?: number) {
  const { jobName, cronExpression: cron } = form;
  const { task, days } = checkedTarget(work, form.invokeTarget);
  await requireMayRun(work, task);
  requireFuture(work, cron);

  // A job that is called what its task is called goes on following the reader's language.
  const titled = Object.values(translators).some((t) => t(`job.task.${task}`) === jobName);
  const shown = titled ? work.t(`job.task.${task}`) : jobName;
  if ((await rows.all(work)).some((other) => other.jobId !== except && other.jobName === shown)) {
    const params = { field: fieldLabel(work, 'job', 'jobName'), value: jobName };
    throw new Refusal('common.error.taken', params, { field: 'jobName' });
  }

  work.changed('job');
  return {
    name: titled ? '' : jobName,
    group: form.jobGroup,
    task,
    days,
    cron,
    misfire: form.misfirePolicy,
    overlaps: Number(form.concurrent === '0'),
    remark: form.remark,
  };
}

/** Planning afresh is what keeps the time of a pause from counting as missed runs. */
async function reschedule(work: Work, job: Row<'job'>, cron: string, enabled: number) {
  if (cron === job.cron && enabled === job.enabled) return {};
  if (job.enabled && !enabled)
    await work.tx.deleteFrom('jobRun').where('jobId', '=', job.id).where('startedAt', 'is', null).execute();
  return { enabled, ...planned({ cron, enabled }, work.now, work.settings.timeZone) };
}

export const jobResourceEndpoints = [
  ...serveResource(jobs, rows, {
    async add(work, form) {
      const { tx, now, settings } = work;
      const job = { ...(await checked(work, form)), enabled: 0, createdAt: now };
      const values = { ...job, ...planned(job, now, settings.timeZone) };
      return insertRow(tx, 'job', values);
    },
    async edit(work, { jobId: id, version, ...form }) {
      const job = await lockRow(work.tx, 'job', id);
      requireVersion(job, version);
      const enabled = form.status ?? job.enabled;
      if (enabled !== job.enabled) requirePermission(work.actor, jobs.changeStatus.permission);
      const values = await checked(work, form, id);
      await saveEdit(work.tx, 'job', { id }, { ...values, ...(await reschedule(work, job, values.cron, enabled)) });
    },
    async remove(work, id) {
      await lockRow(work.tx, 'job', id);
      const { jobName, lastOutcome: outcome } = await rows.one(work, id);
      if (outcome === 'running') throw new Refusal('job.error.inUse', { name: jobName });
      await work.tx.deleteFrom('job').where('id', '=', id).execute();
      work.changed('job');
    },
  }),

  write(jobs.changeStatus, async (work, { jobId: id, status }) => {
    const job = await lockRow(work.tx, 'job', id);
    if (status) await requireMayRun(work, job.task);
    if (status) requireFuture(work, job.cron);
    await saveEdit(work.tx, 'job', { id }, await reschedule(work, job, job.cron, status));
    work.changed('job');
  }),

  write(jobs.run, async (work, { jobId }) => {
    const job = await lockRow(work.tx, 'job', jobId);
    await requireMayRun(work, job.task);
    if (roomFor(job, (await runsOf(work.tx, jobId)).length) <= 0) throw new Refusal('job.error.stillRunning');
    await queueRun(work, job);
  }),

  serveOptions(jobs.options, (reading) =>
    reading.db
      .selectFrom('job')
      .select(['id as value', jobNameIn('job', reading).as('label'), 'task as terms'])
      .select((eb) => [sql<string>`''`.as('hint'), eb.lit(1).as('enabled')]),
  ),

  read(jobs.tasks, async ({ t, modules }) =>
    tasksOf({ modules }).map(({ name: task, days }) => ({
      name: targetPrefix + task,
      title: t(`job.task.${task}`),
      description: t(`job.about.${task}`),
      days: days?.usual ?? null,
    })),
  ),
];
