// Starts what is already built, for the npm commands and the installed commands alike.
import { electronEnvironment, ensureElectron, ensureModernNode, sandboxFlags } from './setup/electron.mjs';
import { inRoot, root, runAttached, say } from './setup/shell.mjs';
import { ensureSystemPackages } from './setup/system.mjs';

/** @param {string[]} flags */
export function launchServer(flags, cwd = process.cwd(), entry = 'server-cli') {
  const node = ensureModernNode();
  return runAttached(node.path, [inRoot(`out/main/${entry}.js`), ...flags], { env: node.env, cwd });
}

/**
 * @param {string[]} flags
 * @param {string} demoFolder Where the demo is kept when there is no display.
 */
export function launchApp(flags, demoFolder) {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    say('There is no display for a window. Serving the demo factory instead: open the address below in a browser.');
    return launchServer(['--demo', '--host', '127.0.0.1', '--port', '0', '--data', demoFolder]);
  }
  ensureSystemPackages(['runtime', 'window']);
  const electron = ensureElectron();
  const options = { env: electronEnvironment(electron), cwd: process.cwd() };
  return runAttached(electron, [root, ...sandboxFlags(), ...flags], options);
}
