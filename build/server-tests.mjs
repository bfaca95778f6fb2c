// Which of the files in tests/server each run takes.

/** Slow on PostgreSQL, and about rules that do not depend on the database. `npm test` runs them on SQLite only. */
export const postgresInLongRun = [
  'cabinet-link/cabinet-link.test.ts',
  'catalogue/catalogue.test.ts',
  'app/postgres-restores.test.ts',
  'system/pairing.test.ts',
  'system/dictionaries.test.ts',
  'system/grants.test.ts',
  'production/import-records.test.ts',
  'stock/import-slots.test.ts',
  'system/menus.test.ts',
  'alarms/messages.test.ts',
  'system/parameters.test.ts',
  'system/profile.test.ts',
  'system/register.test.ts',
  'seeded/production.test.ts',
  'system/table-columns.test.ts',
  'system/users.test.ts',
  'crib/cabinet-order-flow.test.ts',
];

/** Those, and the ones that do more in the long run. */
export const longServerTests = [
  ...postgresInLongRun,
  'seeded',
  'faults',
  'app/demo.test.ts',
  'app/every-export.test.ts',
  'app/libreoffice.test.ts',
  'cabinet-link/cabinet-load.test.ts',
  'app/simulator.test.ts',
  'app/replica-processes.test.ts',
  'app/copy.test.ts',
].map((name) => `tests/server/${name}`);
