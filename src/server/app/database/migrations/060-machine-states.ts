import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  await table('machineState', {
    ...c.editable,
    machineId: c.ref('machine'),
    state: c.key,
    source: c.key,
    startAt: c.time,
    endAt: c.maybeTime,
    confirmedAt: c.maybeTime,
    lapsesAt: c.maybeTime,
    reason: c.text,
    note: c.text,
    cause: c.text,
    actorName: c.text,
    correctedBy: c.text,
    // The log outlives a plan that is removed.
    planId: c.maybeInt,
    operatorId: c.maybeRef('user'),
  });
  await unique('machineState', 'machineId', '"endAt" is null');
  await index('machineState', 'machineId, endAt');
  await index('machineState', 'planId');
  await index('machineState', 'operatorId, endAt');
};
