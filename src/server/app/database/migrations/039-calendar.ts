import type { Migration } from '../ddl';

export const migrate: Migration = async ({ table, index, types: c }) => {
  await table('downtime', {
    ...c.editable,
    machineId: c.ref('machine'),
    kind: c.key,
    startAt: c.time,
    endAt: c.time,
    backAt: c.maybeTime,
    reason: c.key,
    actorName: c.key,
  });
  await index('downtime', 'machineId, startAt');
};
