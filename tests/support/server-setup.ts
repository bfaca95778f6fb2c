// Runs before each file of tests/server.
import { readFileSync } from 'node:fs';
import { beforeEach, vi, type RunnerTask } from 'vitest';
import * as secrets from '@server/core/auth/secrets';
import { differsOnPostgres, wholeOnPostgres } from '../../build/server-tests.mjs';
import { onPostgres } from './databases';
import { isLong } from './long-run';
import { cheapCost } from './passwords';

// A real hash takes a third of a second. Only the long run pays that.
if (!isLong && !vi.isMockFunction(secrets.hashPassword)) {
  const { hashPassword } = secrets;
  vi.spyOn(secrets, 'hashPassword').mockImplementation((password, cost = cheapCost) => hashPassword(password, cost));
}

/** The code from a test's or a group's first line to the next test. */
function codeOf({ file, location }: RunnerTask) {
  if (!location) return '';
  const lines = readFileSync(file.filepath, 'utf8').split('\n');
  const [own] = lines
    .slice(location.line - 1)
    .join('\n')
    .split(/\n\s*(?:describe|test|it)[.(]/);
  return own;
}

if (onPostgres() && process.env.TOOLCRIB_FEW_ON_POSTGRES)
  beforeEach(({ task, skip }) => {
    const differs = [task, task.suite].some((one) => one && differsOnPostgres.test(codeOf(one)));
    skip(!differs && !wholeOnPostgres.includes(task.file.name));
  });
