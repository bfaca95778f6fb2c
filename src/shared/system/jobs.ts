import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { anyText, enabledStatus, instant, nothing, optionalText, rowId, text, byId } from '../core/api/values';
import { readCron } from './cron';
import { logRemovals, logResults } from './logs';

const { resource, route, options } = contractsOf('job');

export const jobGroups = choices('job.group', { DEFAULT: 'default', SYSTEM: 'blue' });
const jobStatuses = choices('job.status', { '0': 'green', '1': 'default' });
export const overlapRules = choices('job.overlap', { '0': 'blue', '1': 'default' });
/** "0" is RuoYi's default, which acts as "2". */
export const misfirePolicies = choices('job.misfire', { '0': 'default', '1': 'blue', '2': 'cyan', '3': 'default' });
export const jobOutcomes = choices('job.outcome', { running: 'blue', succeeded: 'green', failed: 'red' });

export type JobGroup = ValueOf<typeof jobGroups>;
export type MisfirePolicy = ValueOf<typeof misfirePolicies>;

/** How many runs of one job can be waiting or under way. It also bounds catching up. */
export const mostRuns = 10;

const cronExpression = text(255).superRefine((expression, context) => {
  const read = readCron(expression);
  if ('problem' in read) context.addIssue({ code: 'custom', message: read.problem.key, params: read.problem.params });
});

/** `name` or `name(number)`. Other consoles write a long number with an L. */
export function readTarget(target: string) {
  const [, name, argument] = /^([\w.]+)(?:\(\s*(?:(-?\d{1,9})L?)?\s*\))?$/.exec(target) ?? [];
  return name ? { name, days: argument ? Number(argument) : null } : undefined;
}

export const writeTarget = (name: string, days?: number | null) => (days == null ? name : `${name}(${days})`);

const control = { method: 'PUT', permission: 'monitor:job:changeStatus', scope: 'factory', output: z.void() } as const;

export const jobs = {
  ...resource({
    name: 'job',
    base: '/schedule/job',
    permissions: 'monitor:job',
    scope: 'factory',
    watches: ['job'],
    rowKey: 'jobId',
    row: z.object({
      jobId: rowId,
      jobName: z.string(),
      jobGroup: jobGroups.schema,
      invokeTarget: z.string(),
      cronExpression: z.string(),
      misfirePolicy: misfirePolicies.schema,
      concurrent: overlapRules.schema,
      status: enabledStatus,
      nextValidTime: instant.nullable(),
      lastOutcome: jobOutcomes.schema.nullable(),
      remark: z.string(),
      createTime: instant,
      version: z.int(),
    }),
    form: z.object({
      jobName: text(64),
      jobGroup: jobGroups.schema.nullish().transform((group) => group ?? 'DEFAULT'),
      invokeTarget: text(500),
      cronExpression,
      misfirePolicy: misfirePolicies.schema.nullish().transform((policy) => policy ?? '2'),
      concurrent: overlapRules.schema.nullish().transform((rule) => rule ?? '1'),
      /** Counts only in an edit: a new job is always paused. */
      status: enabledStatus.nullish(),
      remark: optionalText(500),
    }),
    columns: (col) => [
      col.text('jobName', { search: true, width: 250 }),
      col.choice('jobGroup', jobGroups, { search: true, width: 90 }),
      col.text('invokeTarget', { hidden: true, width: 260 }),
      col.text('cronExpression', { width: 140 }),
      col.time('nextValidTime'),
      col.choice('lastOutcome', jobOutcomes, { width: 100 }),
      col.choice('status', jobStatuses, { search: true, width: 90 }),
      col.choice('misfirePolicy', misfirePolicies, { hidden: true }),
      col.choice('concurrent', overlapRules, { hidden: true }),
      col.text('remark', { hidden: true, width: 200 }),
      col.time('createTime', { hidden: true }),
    ],
  }),
  changeStatus: route({
    ...control,
    path: '/schedule/job/changeStatus',
    input: z.object({ jobId: rowId, status: enabledStatus }),
  }),
  /** Answers once the run is queued. Its result goes to the job log. */
  run: route({
    ...control,
    path: '/schedule/job/run',
    input: z.object({ jobId: rowId, jobGroup: anyText(100).nullish() }),
    log: 'other',
  }),
  options: {
    ...options({ path: '/schedule/job/options', permission: 'monitor:job:list', scope: 'factory', watches: ['job'] }),
    internal: true,
  },
  /** What a job can run. */
  tasks: route({
    method: 'GET',
    path: '/schedule/job/tasks',
    permission: ['monitor:job:add', 'monitor:job:edit'],
    scope: 'factory',
    input: nothing,
    output: z.array(
      z.object({
        name: z.string(),
        title: z.string(),
        description: z.string(),
        /** The usual age in days, if the task takes one. */
        days: z.int().nullable(),
      }),
    ),
  }),
};

const logContracts = contractsOf('jobLog');

const logRow = z.object({
  jobLogId: rowId,
  /** Null once the job is deleted. The entry then has the name and the group that the job had when it ran. */
  jobId: rowId.nullable(),
  jobName: z.string(),
  jobGroup: jobGroups.schema,
  invokeTarget: z.string(),
  jobMessage: z.string(),
  status: logResults.schema,
  exceptionInfo: z.string(),
  createTime: instant,
  startTime: instant,
  endTime: instant,
  /** `endTime` under its older name. */
  stopTime: instant,
});

const entries = logContracts.list({
  name: 'jobLog',
  path: '/schedule/job/log/list',
  permission: 'monitor:job:list',
  scope: 'factory',
  watches: ['job'],
  rowKey: 'jobLogId',
  row: logRow,
  columns: (col) => [
    col.time('createTime', { search: true, history: true }),
    col.text('jobName', { search: true, width: 240, pick: { field: 'jobId', from: jobs.options } }),
    col.choice('status', logResults, { search: true, width: 90 }),
    col.text('jobMessage', { computed: true, width: 450 }),
    col.choice('jobGroup', jobGroups, { search: true, hidden: true, width: 90 }),
    col.text('invokeTarget', { hidden: true, width: 260 }),
    col.time('startTime', { hidden: true }),
  ],
});

export const jobLog = {
  list: entries,
  export: logContracts.exportOf(entries, 'monitor:job:export'),
  get: logContracts.route({
    method: 'GET',
    path: '/schedule/job/log/:id',
    permission: 'monitor:job:query',
    scope: 'factory',
    input: byId,
    output: logRow,
  }),
  ...logRemovals('jobLog', '/schedule/job/log', 'monitor:job:remove', 'factory'),
};
