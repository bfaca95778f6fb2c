import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, table, index, addColumns, primaryKey }) => {
  await table('apiKey', {
    id: c.id,
    userId: c.partOf('user'),
    name: c.key,
    keyHash: `${c.key} unique`,
    ending: c.key,
    createdAt: c.time,
    creatorName: c.text,
    lastUsedAt: c.maybeTime,
    ip: c.text,
  });
  await index('apiKey', 'userId');
  await addColumns('operationLog', { apiKeyName: c.text });

  const lock = { name: c.key, address: c.text, failures: c.int, lastFailureAt: c.time };
  await table('lockByAddress', lock, primaryKey('name, address'));
  await run(`insert into "lockByAddress" select name, '', failures, "lastFailureAt" from "signInLock"`);
  await run('drop table "signInLock"');
  await run('alter table "lockByAddress" rename to "signInLock"');
};
