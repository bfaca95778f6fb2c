import type { Migration } from '../ddl';

export const migrate: Migration = async ({ table, primaryKey, types: c }) => {
  await table(
    'tableChoice',
    { tableName: c.key, kind: c.key, version: c.int, columns: c.key },
    primaryKey('tableName, kind'),
  );
  await table(
    'userLayout',
    { userId: c.partOf('user'), tableName: c.key, columns: c.key },
    primaryKey('userId, tableName'),
  );
};
