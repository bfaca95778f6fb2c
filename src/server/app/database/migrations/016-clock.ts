import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table }) => {
  await table('booksTime', { lane: 'integer primary key', bookedAt: c.time, seenAt: c.time });
};
