import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { onceFreeSync } from '../../src/shared/core/held-files.mjs';
import { condaElectronVersion, fetchCondaElectron } from './conda-electron.mjs';
import { SetupError, inRoot, isRoot, manifestOf, say } from './shell.mjs';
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
      onceFreeSync(() => renameSync(join(scratch, 'runtime'), folder));
      return join(folder, executable);
    } catch (error) {
      if (!(error instanceof SetupError) || error instanceof UnpackError) throw error;
      say(`not available: ${error.message}`);
    } finally {
      onceFreeSync(() => rmSync(scratch, { recursive: true, force: true }));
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
