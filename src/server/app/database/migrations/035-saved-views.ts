import type { Migration } from '../ddl';

export const migrate: Migration = async ({ table, unique, types: c }) => {
  await table('savedView', { id: c.id, userId: c.partOf('user'), page: c.key, name: c.key, search: c.key });
  await unique('savedView', 'userId, page, name');
};
