import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, unique }) => {
  await table('importMatching', { id: c.id, importName: c.key, headers: c.key, choices: c.key });
  await unique('importMatching', 'importName, headers');
};
