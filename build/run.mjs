// The entry of every npm command. It runs on Node 20 with no package installed.
import { ensureBundle } from './setup/bundle.mjs';
import { electronEnvironment, ensureElectron, ensureModernNode, sandboxFlags } from './setup/electron.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { SetupError, inRoot, packageBin, root, runAttached, say } from './setup/shell.mjs';
import { ensureSystemPackages } from './setup/system.mjs';
import { runBenchmarks, runTests } from './test.mjs';

/** @param {string[]} flags */
async function server(flags) {
  ensurePackages();
  ensureBundle();
  const node = ensureModernNode();
  const cwd = process.env.INIT_CWD ?? process.cwd();
  return runAttached(node.path, [inRoot('out/main/server-cli.js'), ...flags], { env: node.env, cwd });
}

/** @param {string[]} flags */
async function start(flags) {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    say('There is no display for a window. Serving the demo factory instead: open the address below in a browser.');
    return server(['--demo', '--host', '127.0.0.1', '--port', '0', '--data', inRoot('data')]);
  }
  ensurePackages();
  ensureSystemPackages(['runtime', 'window']);
  const electron = ensureElectron();
  ensureBundle();
  return runAttached(electron, [root, ...sandboxFlags(), ...flags], { env: electronEnvironment(electron) });
}

/** @param {string[]} flags */
async function dev(flags) {
  ensurePackages();
  ensureSystemPackages(['runtime', 'window']);
  const env = electronEnvironment(ensureElectron());
  const args = [packageBin('electron-vite'), 'dev', '--watch', '--', ...sandboxFlags(), ...flags];
  return runAttached(process.execPath, args, { env });
}

async function setup() {
  ensurePackages();
  ensureSystemPackages(['runtime', 'window']);
  ensureElectron();
  ensureBundle();
  return 0;
}

async function format() {
  ensurePackages();
  return runAttached(process.execPath, [packageBin('prettier'), '--write', '--log-level', 'warn', '.']);
}

/** @type {Record<string, (flags: string[]) => Promise<number>>} */
const commands = {
  setup,
  start,
  dev,
  server,
  format,
  bench: runBenchmarks,
  test: runTests,
  'test:long': (flags) => runTests(flags, { long: true }),
};

const [name = '', ...flags] = process.argv.slice(2);
try {
  const command = commands[name];
  if (!command) throw new SetupError(`Unknown command "${name}". Use one of: ${Object.keys(commands).join(', ')}.`);
  process.exitCode = await command(flags);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
