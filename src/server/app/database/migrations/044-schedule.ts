import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table }) => {
  await table('scheduleChange', { id: c.id, userId: c.maybeInt, plans: c.key, at: c.time });
};
