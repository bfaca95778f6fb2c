/** The demo factory's accounts are named after their roles, and share this password. */
export const demoAccounts = [
  'admin',
  'supervisor',
  'attendant',
  'operator',
  'planner',
  'inspector',
  'storekeeper',
] as const;
/** A supplier's own user, who is none of the factory's people. */
export const demoSupplier = 'supplier' as const;
export const demoPassword = 'demo1234';
