import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns, index }) => {
  await addColumns('movement', { wear: c.maybeText });
  await addColumns('tool', { wear: c.maybeText });
  await index('movement', 'occurredAt, wear', `wear = 'broken'`);
};
