import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, primaryKey, addColumns }) => {
  await table(
    'cabinetSecret',
    { cabinetId: c.partOf('cabinet'), hash: c.key, issuedAt: c.time, simulated: c.int },
    primaryKey('cabinetId'),
  );
  await table(
    'cabinetStream',
    { cabinetId: c.partOf('cabinet'), stream: c.key, seq: c.int, occurredAt: c.big },
    primaryKey('cabinetId, stream'),
  );
  await table('cabinetEvent', {
    id: c.id,
    cabinetId: c.ref('cabinet'),
    stream: c.text,
    seq: c.maybeInt,
    type: c.key,
    status: c.key,
    slotId: c.maybeInt,
    userId: c.maybeInt,
    quantity: c.maybeInt,
    payload: c.text,
    cause: c.text,
    occurredAt: c.time,
    at: c.time,
    resolverName: c.text,
    resolvedAt: c.maybeTime,
    note: c.text,
  });
  await index('cabinetEvent', 'cabinetId, stream, seq');
  await index('cabinetEvent', 'at');
  await index('cabinetEvent', 'status, userId');

  await table('slotOpening', {
    id: c.id,
    cabinetId: c.partOf('cabinet'),
    slotId: c.partOf('slot'),
    userId: c.int,
    movementId: c.maybeRef('movement'),
    lastMovementId: c.maybeRef('movement'),
    change: c.int,
    report: c.maybeText,
    sent: c.int,
    reported: c.int,
    at: c.time,
  });
  await index('slotOpening', 'at');
  await addColumns('tool', { runTime: c.big });
};
