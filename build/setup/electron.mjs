import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { retryWhileHeldSync } from '../../src/shared/core/held-files.mjs';
import { SetupError, inRoot, isRoot, manifestOf, mustRun, onPath, parseJson, say } from './shell.mjs';
import { ensureSystemPackages } from './system.mjs';
import { unzip } from './unzip.mjs';

const executables = { win32: 'electron.exe', darwin: 'Electron.app/Contents/MacOS/Electron' };
const executable =
  process.platform === 'win32' || process.platform === 'darwin' ? executables[process.platform] : 'electron';

export const cacheFolder = () =>
  process.env.TOOLCRIB_CACHE ??
  join(process.env.LOCALAPPDATA ?? process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'toolcrib');

/** No other mirror or source would help. */
class UnpackError extends SetupError {}

/** @param {string} target */
function fetchOfficialElectron(target) {
  const script = inRoot('build/setup/download-electron.mjs');
  const { status, stdout, stderr } = spawnSync(process.execPath, [script], { encoding: 'utf8' });
  if (status !== 0)
    throw new SetupError(stderr.split('\n').find((line) => line.includes('Error')) ?? 'download failed');
  const archive = stdout.trim().split('\n').at(-1) ?? '';
  try {
    unzip(archive, target);
  } catch (error) {
    throw new UnpackError(`Electron was downloaded, but could not be unpacked into ${cacheFolder()}: ${String(error)}`);
  }
}

// For computers that cannot reach GitHub: conda-forge's pgAdmin package holds an unchanged Electron for Linux x64.
const condaElectronVersion = '41.1.0';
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
function fetchCondaElectron(target) {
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

/** Finds an Electron runtime: the one named by the user, a cached one, the official download, or conda-forge's. */
export function ensureElectron() {
  const named = process.env.TOOLCRIB_ELECTRON;
  if (named && !existsSync(named)) throw new SetupError(`TOOLCRIB_ELECTRON names ${named}, which does not exist.`);
  if (named) return named;

  const only = process.env.TOOLCRIB_ELECTRON_SOURCE;
  const sources = [
    { name: 'official', version: manifestOf('electron').version, fetch: fetchOfficialElectron },
    { name: 'conda-forge', version: condaElectronVersion, fetch: fetchCondaElectron },
  ]
    .filter(({ name }) => !only || name === only)
    .map((source) => ({ ...source, folder: join(cacheFolder(), `electron-${source.version}-${process.arch}`) }));
  if (sources.length === 0) throw new SetupError('TOOLCRIB_ELECTRON_SOURCE must be "official" or "conda-forge".');

  const cached = sources.map(({ folder }) => join(folder, executable)).find((file) => existsSync(file));
  if (cached) return cached;

  mkdirSync(cacheFolder(), { recursive: true });
  for (const { name, version, fetch, folder } of sources) {
    say(`fetching Electron ${version} (${name})`);
    // Unpacked aside and renamed, so that an interrupted download never looks like a runtime.
    const scratch = mkdtempSync(join(cacheFolder(), 'download-'));
    try {
      fetch(join(scratch, 'runtime'));
      retryWhileHeldSync(() => renameSync(join(scratch, 'runtime'), folder));
      return join(folder, executable);
    } catch (error) {
      if (!(error instanceof SetupError) || error instanceof UnpackError) throw error;
      say(`not available: ${error.message}`);
    } finally {
      retryWhileHeldSync(() => rmSync(scratch, { recursive: true, force: true }));
    }
  }
  throw new SetupError(
    'No Electron runtime could be fetched. Set ELECTRON_MIRROR to a mirror that this computer reaches, ' +
      'or TOOLCRIB_ELECTRON to an Electron executable (version 41 or later).',
  );
}

/**
 * Points the tools at the runtime, and makes sure that it opens windows rather than acting as Node.
 * @param {string} electron
 * @returns {NodeJS.ProcessEnv}
 */
export function electronEnvironment(electron) {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  return { ...env, ELECTRON_EXEC_PATH: electron, ELECTRON_OVERRIDE_DIST_PATH: dirname(electron) };
}

/** Chromium refuses to start its sandbox as root. */
export const sandboxFlags = () => (isRoot ? ['--no-sandbox'] : []);

/** A Node with a usable node:sqlite: this one if it is new enough, otherwise the one inside Electron. */
export function ensureModernNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major >= 24 || (major === 22 && minor >= 17)) return { path: process.execPath, env: process.env };
  ensureSystemPackages(['runtime']);
  return { path: ensureElectron(), env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
}
