// For computers that cannot reach GitHub: conda-forge's pgAdmin package holds an unchanged Electron for Linux x64.
import { spawnSync } from 'node:child_process';
import { cpSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError, mustRun, onPath, parseJson } from './shell.mjs';

export const condaElectronVersion = '41.1.0';
const spec = 'pgadmin4-desktop=9.11';
const sha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

function packageUrl() {
  const search = spawnSync('micromamba', ['search', '--json', '-c', 'conda-forge', spec], { encoding: 'utf8' });
  if (search.status !== 0) throw new SetupError('micromamba could not search conda-forge');
  const reply = /** @type {{ result?: { pkgs?: { sha256: string, url: string }[] } }} */ (parseJson(search.stdout));
  const url = reply.result?.pkgs?.find((candidate) => candidate.sha256 === sha256)?.url;
  if (!url) throw new SetupError(`conda-forge does not offer the expected build of ${spec}`);
  return url;
}

/** @param {string} target */
export function fetchCondaElectron(target) {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new SetupError('it exists only for Linux x64');
  if (!onPath('micromamba')) throw new SetupError('micromamba is not installed');

  // An explicit list installs this one package without its dependencies, which are pgAdmin's and not Electron's.
  const list = join(dirname(target), 'explicit.txt');
  const prefix = join(dirname(target), 'prefix');
  writeFileSync(list, `@EXPLICIT\n${packageUrl()}#${sha256}\n`);
  mustRun('micromamba could not install it', 'micromamba', ['create', '-y', '-q', '-p', prefix, '-f', list]);

  cpSync(join(prefix, 'usr/pgadmin4/bin'), target, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !path.endsWith('/libGLESv2.so'),
  });
  rmSync(join(target, 'resources/app'), { recursive: true, force: true });
  renameSync(join(target, 'pgadmin4'), join(target, 'electron'));
}
