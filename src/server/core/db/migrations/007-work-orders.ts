import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table }) => {
  await table('workOrder', { id: c.id, code: `${c.key} unique` });
};
