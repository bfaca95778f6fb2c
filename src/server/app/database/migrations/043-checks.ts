import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, addColumns, index }) => {
  const count = (column: string) => `${c.int} check ("${column}" >= 0)`;
  const split = { accepted: count('accepted'), rework: count('rework'), rejected: count('rejected') };
  const booked = { actorId: c.maybeRef('user'), actorName: c.text, bookedAt: c.time, note: c.text };

  await table('dimension', {
    id: c.id,
    operationId: c.partOf('operation'),
    name: c.key,
    tolerance: c.text,
    low: c.maybeText,
    high: c.maybeText,
    unit: c.text,
    gauge: c.text,
  });
  await index('dimension', 'operationId');

  await addColumns('orderStep', split);
  await addColumns('outputReport', split);

  await table('pieceCheck', {
    id: c.id,
    kind: c.key,
    result: c.maybeText,
    orderId: c.ref('productionOrder'),
    stepId: c.ref('orderStep'),
    machineId: c.maybeRef('machine'),
    orgId: c.maybeRef('org'),
    reportId: c.maybeRef('outputReport'),
    bookingId: c.maybeRef('lotBooking'),
    quantity: c.int,
    ...split,
    defects: c.textOr('[]'),
    measurements: c.textOr('[]'),
    concession: c.text,
    checkedAt: c.time,
    ...booked,
    voidedAt: c.maybeTime,
    voidReason: c.text,
  });
  for (const columns of ['orderId', 'stepId', 'reportId', 'bookingId', 'checkedAt']) await index('pieceCheck', columns);

  await table('firstPieceRequest', {
    id: c.id,
    stepId: c.partOf('orderStep'),
    machineId: c.partOf('machine'),
    again: c.int,
    askedAt: c.time,
    actorName: c.text,
    note: c.text,
    checkId: c.maybeRef('pieceCheck'),
  });
  await index('firstPieceRequest', 'stepId');
  await index('firstPieceRequest', 'checkId');
};
