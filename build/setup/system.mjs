import { spawnSync } from 'node:child_process';
import { isRoot, mustRun, onPath, say } from './shell.mjs';

/** Debian packages by purpose. */
const groups = {
  runtime: ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'],
  window: ['libsecret-1-0', 'fonts-noto-cjk'],
  tests: [
    'xvfb',
    'xauth',
    'openbox',
    'xdotool',
    'dbus-x11',
    'gnome-keyring',
    'chromium-headless-shell',
    'postgresql',
    'mosquitto',
    'openssl',
    'util-linux',
  ],
  longTests: ['libreoffice-calc-nogui', 'git', 'iproute2', 'procps', 'pgbouncer'],
  installerTests: [
    'nsis',
    'nsis-pluginapi',
    'p7zip-full',
    'gcc-mingw-w64-i686-win32',
    'wine',
    'wine64',
    'wine32',
    'fonts-wine',
  ],
};

/** @param {string[]} names */
function notInstalled(names) {
  // Newer releases renamed some libraries with a t64 suffix.
  const query = ['-W', '-f', '${db:Status-Status} ${Package}\n', ...names.flatMap((name) => [name, `${name}t64`])];
  const lines = spawnSync('dpkg-query', query, { encoding: 'utf8' }).stdout.split('\n');
  return names.filter((name) => !lines.includes(`installed ${name}`) && !lines.includes(`installed ${name}t64`));
}

/**
 * Installs what is missing when run as root; otherwise prints the command that would.
 * @param {(keyof typeof groups)[]} purposes
 */
export function ensureSystemPackages(purposes) {
  if (process.platform !== 'linux' || !onPath('dpkg-query')) return;
  const missing = notInstalled(purposes.flatMap((purpose) => groups[purpose]));
  if (missing.length === 0) return;

  const install = ['install', '-y', '-qq', '--no-install-recommends', ...missing];
  // An NSIS installer is a 32-bit program, and Debian has the Wine for those only among its i386 packages.
  const needsI386 = missing.includes('wine32');
  const first = needsI386 ? 'sudo dpkg --add-architecture i386 && sudo apt-get update && ' : '';
  if (!isRoot)
    return say(`some system packages are missing. To install them: ${first}sudo apt-get ${install.join(' ')}`);

  say(`installing ${missing.join(', ')}`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  if (needsI386) mustRun('dpkg could not add the i386 architecture.', 'dpkg', ['--add-architecture', 'i386']);
  mustRun('apt-get could not read its package lists.', 'apt-get', ['update', '-qq'], options);
  mustRun(`apt-get could not install ${missing.join(', ')}.`, 'apt-get', install, options);
}
