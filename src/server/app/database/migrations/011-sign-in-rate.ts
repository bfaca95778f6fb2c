import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, primaryKey }) => {
  await table('addressAttempts', { ip: c.key, kind: c.key, since: c.time, attempts: c.int }, primaryKey('ip, kind'));
  await index('addressAttempts', 'since');
};
