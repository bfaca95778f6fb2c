import { globSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { defineConfig } from 'vitest/config';
import { alias } from './build/aliases.ts';
import { differsOnPostgres, slowOnPostgres, wholeOnPostgres } from './build/server-tests.mjs';
import { postgresFolder } from './build/setup/postgres.mjs';

const withPostgres = !!postgresFolder();
if (!withPostgres && process.env.TOOLCRIB_REQUIRE_PROGRAMS)
  throw new Error('PostgreSQL is required here, but is not installed.');

const serverTests = 'tests/server/**/*.test.ts';

function fewOnPostgres() {
  const files = globSync(serverTests).map((file) => file.replaceAll(sep, '/'));
  const missing = wholeOnPostgres.filter((file) => !files.includes(file));
  if (missing.length > 0) throw new Error(`build/server-tests.mjs names files that are gone: ${missing.join(', ')}`);
  return files.filter((file) => wholeOnPostgres.includes(file) || differsOnPostgres.test(readFileSync(file, 'utf8')));
}

const common = {
  // The machine's zone is deliberately not the factory's.
  env: { TZ: 'America/Los_Angeles', NODE_NO_WARNINGS: '1' },
  // Most of a test's garbage dies young.
  execArgv: ['--max-semi-space-size=64', '--min-semi-space-size=64'],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 10_000 } },
};
// Each test opens its own database, so files can share their loaded modules.
const server = { ...common, isolate: false, include: [serverTests], setupFiles: 'tests/support/server-setup.ts' };
const postgres = {
  ...server,
  name: 'postgres',
  globalSetup: 'tests/support/postgres.ts',
  ...(process.env.TOOLCRIB_FEW_ON_POSTGRES && {
    include: fewOnPostgres(),
    exclude: slowOnPostgres,
    includeTaskLocation: true,
  }),
};

const projects = [
  { ...common, name: 'unit', include: ['tests/unit/**/*.test.ts'] },
  { ...server, name: 'sqlite' },
  ...(withPostgres ? [postgres] : []),
];

export default defineConfig({
  test: { maxWorkers: 2, projects: projects.map((test) => ({ resolve: { alias }, test })) },
});
