import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  const identity = { name: c.text, group: c.key, task: c.key, days: c.maybeInt };

  await table('job', {
    ...c.editable,
    ...identity,
    cron: c.key,
    misfire: c.key,
    overlaps: c.int,
    enabled: c.int,
    remark: c.text,
    nextAt: c.maybeTime,
    plannedAt: c.time,
    plannedZone: c.key,
    lastOk: c.maybeInt,
    createdAt: c.time,
  });
  await unique('job', 'name', `name <> ''`);
  await unique('job', 'task', `name = ''`);

  await table('jobRun', { id: c.id, jobId: c.partOf('job'), ...identity, startedAt: c.maybeTime, seenAt: c.maybeTime });
  await table('jobLog', { id: c.id, ...identity, ok: c.int, message: c.key, startedAt: c.time, at: c.time });
  await index('jobLog', 'at');
};
