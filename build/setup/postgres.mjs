import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onPath } from './shell.mjs';

const initdb = process.platform === 'win32' ? 'initdb.exe' : 'initdb';
const installRoots = ['/usr/lib/postgresql', 'C:\\Program Files\\PostgreSQL'];

/** The folder of PostgreSQL's server programs, which are rarely on the PATH. Undefined if there are none. */
export function postgresFolder() {
  const named = process.env.TOOLCRIB_POSTGRES_BIN;
  const installed = installRoots
    .filter(existsSync)
    .flatMap((root) => readdirSync(root).map((version) => join(root, version, 'bin')));
  const candidates = named ? [named] : [dirname(onPath(initdb) ?? '.'), ...installed.reverse()];
  return candidates.find((folder) => existsSync(join(folder, initdb)));
}
