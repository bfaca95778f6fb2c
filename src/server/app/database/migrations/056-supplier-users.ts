import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns }) => {
  // The cascade is for a restore that cannot keep the supplier: their users must go too, and never become staff.
  await addColumns('user', { supplierId: `${c.maybeRef('supplier')} on delete cascade` });
};
