import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBundle } from './setup/bundle.mjs';
import { cacheFolder, ensureElectron, ensureModernNode } from './setup/electron.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { postgresFolder } from './setup/postgres.mjs';
import { SetupError, inRoot, onPath, packageBin, runAttached, say } from './setup/shell.mjs';
import { ensureSystemPackages } from './setup/system.mjs';

/** @typedef {import('node:child_process').StdioOptions} Stdio */
/** @typedef {(args: string[], stdio: Stdio) => Promise<number>} Stage */

/**
 * @param {string} script
 * @param {string[]} args
 * @param {Stdio} stdio
 */
const tool = (script, args, stdio) => runAttached(process.execPath, [script, ...args], { stdio });

/** Tests open the database themselves, so they run on the same Node as the server. */
function testNode() {
  ensureBundle();
  const { path, env } = ensureModernNode();
  // The cache is named because the private desktop has another home folder.
  const runtime = { TOOLCRIB_ELECTRON: ensureElectron(), TOOLCRIB_CACHE: cacheFolder() };
  return { path, env: { ...env, ...runtime, NODE_NO_WARNINGS: '1' } };
}

/** @type {Stage} */
async function vitest(args, stdio) {
  const { path, env } = testNode();
  const few = args.length === 0 && !process.env.TOOLCRIB_LONG_TESTS && { TOOLCRIB_FEW_ON_POSTGRES: '1' };
  const code = await runAttached(path, [packageBin('vitest'), 'run', ...args], { env: { ...env, ...few }, stdio });
  if (!postgresFolder()) {
    say('PostgreSQL was not found, so its tests were LEFT OUT: the server tests ran on SQLite only.');
    say('Install it, or name the folder of its initdb in TOOLCRIB_POSTGRES_BIN.');
  }
  return code;
}

/**
 * Runs a command that opens windows. On Linux they go to a private desktop.
 * @param {string} path
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptions} options
 */
function runOnDesktop(path, command, options) {
  if (process.platform !== 'linux') return runAttached(path, command, options);
  if (!onPath('xvfb-run')) throw new SetupError('The desktop tests need the system packages named above.');
  const desktop = ['dbus-run-session', '--', process.execPath, inRoot('build/test-desktop.mjs')];
  return runAttached('xvfb-run', ['-a', '-s', '-screen 0 1920x1080x24', ...desktop, path, ...command], options);
}

/**
 * @param {('ui' | 'ui-long' | 'desktop' | 'package' | 'installer' | 'screenshots')[]} projects
 * @param {string[]} args
 * @param {Stdio} stdio
 */
function playwright(projects, args, stdio) {
  const { path, env } = testNode();
  const chosen = projects.map((project) => `--project=${project}`);
  const command = [packageBin('@playwright/test', 'playwright'), 'test', ...chosen, ...args];
  const opensWindows = projects.some((project) => ['desktop', 'package', 'installer'].includes(project));
  return (opensWindows ? runOnDesktop : runAttached)(path, command, { env, stdio });
}

/** @type {Record<string, Stage>} */
const usualStages = {
  types: (_, stdio) => tool(packageBin('typescript', 'tsc'), ['--singleThreaded'], stdio),
  imports(_, stdio) {
    const { path, env } = ensureModernNode();
    return runAttached(path, [packageBin('dependency-cruiser'), 'src', 'electron'], { env, stdio });
  },
  unused: (_, stdio) => tool(packageBin('knip'), ['--no-progress'], stdio),
  lint: (args, stdio) => tool(packageBin('oxlint'), ['--type-aware', ...args], stdio),
  format: (_, stdio) => tool(packageBin('oxfmt'), ['--check', '.'], stdio),
  server: vitest,
  ui: (args, stdio) => playwright(['ui'], args, stdio),
  desktop: (args, stdio) => playwright(['desktop'], args, stdio),
};

/** None of these keeps two cores busy, so they run, one after another, beside the other stages. */
const sideStages = ['types', 'imports', 'unused', 'lint', 'format', 'desktop'];

/**
 * Every test at full size, on both databases and in every language, and then the packages and the Windows installer.
 * @type {Record<string, Stage>}
 */
const longStages = {
  server: vitest,
  ui: (args, stdio) => playwright(['ui', 'ui-long'], args, stdio),
  desktop: (args, stdio) => playwright(['desktop'], args, stdio),
  async package(args, stdio) {
    if (process.platform === 'linux') return playwright(['package'], args, stdio);
    say('The package tests were LEFT OUT: they run only on Linux.');
    return 0;
  },
  async installer(args, stdio) {
    if (process.platform !== 'linux' || process.arch !== 'x64') {
      say('The Windows installer tests were LEFT OUT: they run under Wine, on Linux x64.');
      return 0;
    }
    ensureSystemPackages(['installerTests']);
    return playwright(['installer'], args, stdio);
  },
};

/**
 * The benchmarks, one after another. The arguments choose among them by name.
 * @param {string[]} args
 */
export function runBenchmarks(args) {
  ensurePackages();
  ensureSystemPackages(['runtime', 'window', 'tests']);
  const { path, env } = testNode();
  return runOnDesktop(path, [packageBin('vitest'), 'run', '--config', 'tests/bench/vitest.config.ts', ...args], {
    env,
  });
}

/** Stores today's database format and API description in tests/fixtures/releases. */
export function renewFixtures() {
  ensurePackages();
  const { path, env } = testNode();
  return runAttached(path, [packageBin('vitest'), 'run', '--config', 'tests/fixtures/vitest.config.ts'], { env });
}

/**
 * Writes the manual's pictures into docs/images.
 * @param {string[]} args
 */
export function takeScreenshots(args) {
  ensurePackages();
  ensureSystemPackages(['runtime', 'window', 'tests']);
  return playwright(['screenshots'], args, 'inherit');
}

/**
 * Prints a stage's output only when it has ended, so that it does not mix with another's.
 * @param {(stdio: Stdio) => Promise<number>} run
 */
async function withOutputHeld(run) {
  const folder = mkdtempSync(join(tmpdir(), 'toolcrib-stage-'));
  const file = join(folder, 'output');
  const output = openSync(file, 'a');
  try {
    return await run(['ignore', output, output]);
  } finally {
    closeSync(output);
    process.stdout.write(readFileSync(file));
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * `npm test` runs every stage; `npm test -- STAGE ARGS` runs one and passes the arguments to its runner.
 * @param {string[]} flags
 */
export async function runTests([only, ...args], { long = false } = {}) {
  const stages = long ? longStages : usualStages;
  if (long) process.env.TOOLCRIB_LONG_TESTS = '1';
  if (only && !stages[only]) throw new SetupError(`Unknown stage "${only}". Use: ${Object.keys(stages).join(', ')}.`);
  ensurePackages();
  ensureSystemPackages(['runtime', 'window', 'tests']);
  if (long) ensureSystemPackages(['longTests']);
  // The tests start the built programs some hundred times. The long run starts them as a user does.
  else process.env.NODE_COMPILE_CACHE ??= inRoot('node_modules/.cache/compiled');

  let failure = 0;
  /**
   * @param {[string, Stage][]} lane
   * @param {boolean} holdOutput
   */
  async function runInTurn(lane, holdOutput) {
    for (const [name, stage] of lane) {
      if (failure) return;
      const started = Date.now();
      const code = await (holdOutput ? withOutputHeld((stdio) => stage(args, stdio)) : stage(args, 'inherit'));
      say(`${name} ${code === 0 ? 'passed' : 'FAILED'} in ${Math.round((Date.now() - started) / 1000)} s`);
      failure ||= code;
    }
  }

  const chosen = Object.entries(stages).filter(([name]) => !only || name === only);
  const side = only || long ? [] : chosen.filter(([name]) => sideStages.includes(name));
  const main = chosen.filter((stage) => !side.includes(stage));
  await Promise.all([runInTurn(side, true), runInTurn(main, false)]);
  return failure;
}
