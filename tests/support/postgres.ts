// Starts a throwaway PostgreSQL for the server tests.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postgresFolder } from '../../build/setup/postgres.mjs';
import { freePort } from './ports';

export async function ownPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'toolcrib-postgres-'));
  const data = join(folder, 'data');
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const asRoot = process.getuid?.() === 0;
  if (asRoot) chmodSync(folder, 0o777);

  function run(name, ...args) {
    const program = join(postgresFolder() ?? '', name);
    const [command, ...rest] = asRoot ? ['runuser', '-u', 'postgres', '--', program, ...args] : [program, ...args];
    execFileSync(command, rest, { cwd: folder, stdio: 'ignore' });
  }

  run('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c deadlock_timeout=200ms`;
  const start = () => run('pg_ctl', '-D', data, '-l', join(folder, 'log'), '-o', options, '-w', 'start');
  const crash = () => run('pg_ctl', '-D', data, '-m', 'immediate', '-w', 'stop');
  function remove() {
    if (existsSync(join(data, 'postmaster.pid'))) crash();
    rmSync(folder, { recursive: true, force: true });
  }

  start();
  return { url: `postgres://postgres@127.0.0.1:${port}`, start, crash, remove };
}

export default async function startPostgres(project) {
  const { url, remove } = await ownPostgres();
  project.provide('postgresUrl', url);
  return remove;
}
