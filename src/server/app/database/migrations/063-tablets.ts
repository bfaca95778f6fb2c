import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns }) => {
  await addColumns('device', { machineId: `${c.maybeRef('machine')} on delete set null` });
};
