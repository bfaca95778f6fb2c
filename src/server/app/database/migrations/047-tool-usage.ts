import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, appendOnly }) => {
  await table('formerToolLine', {
    id: c.id,
    operationId: c.partOf('operation'),
    productId: c.int,
    mounted: c.int,
    edges: c.int,
    successorId: c.maybeInt,
  });
  await index('formerToolLine', 'operationId');

  // What follows is worked out from bookings, and has no foreign keys: it must keep nothing from being deleted.
  await table('usageTake', {
    id: c.id,
    takeId: c.int,
    operationId: c.int,
    machineId: c.maybeInt,
    productId: c.int,
    at: c.time,
    tools: c.int,
    share: c.maybeReal,
    inferred: c.int,
    condition: c.key,
    replacesBroken: c.int,
    wear: c.maybeText,
    returnedAt: c.maybeTime,
    toolId: c.maybeInt,
  });
  await index('usageTake', 'takeId');
  await index('usageTake', 'operationId, at');

  const measure = `${c.maybeReal} not null`;
  await table('toolUsage', {
    id: c.id,
    operationId: c.int,
    productId: c.int,
    machineId: c.int,
    takeId: c.int,
    condition: c.key,
    startAt: c.time,
    endAt: c.time,
    tools: measure,
    pieces: measure,
    carried: measure,
    inferred: measure,
    broken: measure,
    chipped: measure,
    good: measure,
    counts: c.int,
    reversesId: c.maybeInt,
  });
  await index('toolUsage', 'operationId, productId');
  await index('toolUsage', 'reversesId', '"reversesId" is not null');
  await appendOnly('toolUsage');

  await table('operationLife', { operationId: 'integer primary key', summary: c.key });
  await table('usageMark', { journal: `${c.key} primary key`, lastId: c.int });
};
