import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, addColumns }) => {
  await table('device', {
    ...c.editable,
    kind: c.key,
    name: c.key,
    orgId: c.partOf('org'),
    tokenHash: `${c.key} unique`,
    pairedAt: c.time,
    pairerName: c.text,
    lastSeenAt: c.maybeTime,
    ip: c.text,
  });
  await table('pairingCode', {
    code: `${c.key} primary key`,
    kind: c.key,
    tokenHash: c.key,
    ip: c.text,
    expiresAt: c.time,
  });
  await index('pairingCode', 'ip');
  await addColumns('session', { deviceId: `${c.maybeRef('device')} on delete cascade` });
  await addColumns('user', { pinHash: c.text });
};
