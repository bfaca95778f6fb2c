// The entry of every npm command. It runs on Node 20 with no package installed.
import { launchApp, launchServer } from './launch.mjs';
import { makePackage } from './package.mjs';
import { ensureBundle } from './setup/bundle.mjs';
import { electronEnvironment, ensureElectron, sandboxFlags } from './setup/electron.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { SetupError, inRoot, packageBin, runAttached, runCommand } from './setup/shell.mjs';
import { ensureSystemPackages } from './setup/system.mjs';
import { renewFixtures, runBenchmarks, runTests, takeScreenshots } from './test.mjs';

/** npm also runs this before it packs the checkout, or installs it from a git URL. */
async function prepare() {
  ensurePackages();
  ensureBundle();
  return 0;
}

/** @param {string[]} flags */
async function server(flags) {
  await prepare();
  return launchServer(flags, process.env.INIT_CWD);
}

/** @param {string[]} flags */
async function simulate(flags) {
  await prepare();
  return launchServer(flags, process.env.INIT_CWD, 'server-simulator');
}

/** @param {string[]} flags */
async function start(flags) {
  await prepare();
  return launchApp(flags, inRoot('data'));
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
  return runAttached(process.execPath, [packageBin('oxfmt'), '.']);
}

/** @type {Record<string, (flags: string[]) => Promise<number>>} */
const commands = {
  setup,
  start,
  dev,
  server,
  simulate,
  format,
  prepare,
  package: makePackage,
  screenshots: takeScreenshots,
  bench: runBenchmarks,
  fixtures: renewFixtures,
  test: runTests,
  'test:long': (flags) => runTests(flags, { long: true }),
};

const [name = '', ...flags] = process.argv.slice(2);
await runCommand(() => {
  const command = commands[name];
  if (!command) throw new SetupError(`Unknown command "${name}". Use one of: ${Object.keys(commands).join(', ')}.`);
  return command(flags);
});
