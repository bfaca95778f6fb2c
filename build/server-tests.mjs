// What `npm test` runs on PostgreSQL as well as on SQLite. The long run, and a run of named files, leave nothing out.

/** These files run whole. */
export const wholeOnPostgres = [
  // The database engine and replicas.
  'core/database',
  'core/row-order',
  'app/copy',
  'app/replica-processes',
  'app/replicas',
  'faults/kill',
  // Released databases.
  'faults/older-months',
  'faults/older-releases',
  // Every list and period.
  'faults/edge-times',
  'app/every-sort',
  // The core of the SQL that books and adds up.
  'system/scope',
  'plant/repeated-hour',
  'stock/ledger',
  'production/production-figures',
  'crib/take-and-return',
  'cabinet-link/cabinet-doors',
].map((name) => `tests/server/${name}.test.ts`);

/** In the other files, a test runs if its code matches this: it races requests for a lock, or is only for PostgreSQL. */
export const differsOnPostgres = /Promise\.all|runIf\(onPostgres\(\)\)|!onPostgres\(\)/;

/** They match, but take minutes there. */
export const slowOnPostgres = ['tests/server/seeded/**', 'tests/server/app/postgres-restores.test.ts'];
