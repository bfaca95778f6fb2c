import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builderConfiguration } from './electron-builder.mjs';
import { ensureBundle } from './setup/bundle.mjs';
import { ensureElectron } from './setup/electron.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { SetupError, inRoot, manifestOf, mustRun, parseJson, root, say } from './setup/shell.mjs';

/** The runtime that set-up finds. Its whole folder is shipped, so it must hold Electron and nothing else. */
function runtimeToShip() {
  const folder = dirname(realpathSync(ensureElectron()));
  if (!['version', 'resources.pak'].every((name) => existsSync(join(folder, name))))
    throw new SetupError(`${folder} is not an unpacked Electron release, so it cannot be packaged.`);

  const version = readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');
  const declared = manifestOf('electron').version;
  if (version !== declared) say(`packaging Electron ${version}, though the project declares ${declared}`);
  return { folder, version };
}

/** electron-builder's own archive targets download 7-Zip from GitHub, which many factories cannot reach. */
function archiveLinuxBuild() {
  const { version } = /** @type {{ version: string }} */ (parseJson(readFileSync(inRoot('package.json'), 'utf8')));
  const name = `toolcrib-${version}-linux-${process.arch}`;
  const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  const flags = ['--owner=0', '--group=0', `--transform=s,^${unpacked},${name},`];
  mustRun('tar could not write the archive.', 'tar', ['-czf', `${name}.tar.gz`, ...flags, unpacked], {
    cwd: inRoot('dist'),
  });
  return inRoot('dist', `${name}.tar.gz`);
}

/**
 * Builds into dist/ for the system that it runs on: the installer on Windows, an archive on Linux.
 * @param {string[]} flags
 */
export async function makePackage(flags) {
  if (flags.length > 0) throw new SetupError('This command takes no flags: it builds for the system that it runs on.');
  if (process.platform !== 'win32' && process.platform !== 'linux')
    throw new SetupError('Packages are built only on Windows and Linux.');
  ensurePackages();
  const runtime = runtimeToShip();
  ensureBundle();

  // Loaded only now, because a fresh clone has no packages until they are installed above.
  const { build } = await import('electron-builder');
  const built = await build({ projectDir: root, config: builderConfiguration(runtime), publish: 'never' });
  for (const file of process.platform === 'linux' ? [archiveLinuxBuild()] : built) say(`wrote ${file}`);
  return 0;
}
