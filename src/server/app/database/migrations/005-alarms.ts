import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique, run }) => {
  await table('alarm', {
    id: c.id,
    kind: c.key,
    subject: c.key,
    objectName: c.text,
    facts: c.key,
    orgId: c.int,
    ownerId: c.maybeInt,
    cabinetId: c.maybeInt,
    slotId: c.maybeInt,
    productId: c.maybeInt,
    status: c.textOr('pending'),
    confirmStatus: c.textOr('unconfirmed'),
    raisedAt: c.time,
    endedAt: c.maybeTime,
    handledAt: c.maybeTime,
    handlerName: c.text,
    result: c.text,
    confirmedAt: c.maybeTime,
    confirmerName: c.text,
    announced: c.int,
  });
  await unique('alarm', 'kind, subject', '"endedAt" is null');
  await index('alarm', 'slotId, kind', '"endedAt" is null');
  await index('alarm', 'productId, kind', '"endedAt" is null');
  await index('alarm', 'raisedAt');
  await index('alarm', 'status');
  await index('alarm', 'announced');
  // Tells whether an empty slot has ever been filled.
  await index('movement', 'toPlaceId, productId', `"toPlace" = 'slot'`);

  await table('recipient', {
    ...c.editable,
    notifier: c.key,
    phone: c.key,
    email: c.text,
    userId: `${c.maybeRef('user')} on delete set null`,
    orgId: c.partOf('org'),
    kinds: c.key,
    ways: c.key,
    language: c.key,
    enabled: c.on,
  });

  await table('channel', {
    ...c.editable,
    way: `${c.key} unique`,
    enabled: c.int,
    host: c.text,
    port: c.intOr(465),
    security: c.textOr('tls'),
    account: c.text,
    sender: c.text,
    webhook: c.text,
    secret: c.text,
  });
  await run(`insert into channel (way) values ('email'), ('wecom'), ('dingtalk')`);

  await table('delivery', {
    id: c.id,
    alarmId: c.maybeRef('alarm'),
    recipientId: `${c.maybeRef('recipient')} on delete set null`,
    notifier: c.key,
    way: c.key,
    address: c.text,
    userId: `${c.maybeRef('user')} on delete set null`,
    orgId: c.int,
    status: c.key,
    attempts: c.int,
    nextAt: c.maybeTime,
    triedAt: c.maybeTime,
    sentAt: c.maybeTime,
    readAt: c.maybeTime,
    cause: c.text,
    at: c.time,
  });
  await index('delivery', 'nextAt', '"nextAt" is not null');
  await index('delivery', 'triedAt');
  await index('delivery', 'alarmId');
  await index('delivery', 'userId, way');
  await index('delivery', 'at');
};
