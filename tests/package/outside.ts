// A user's side of things: a scratch folder far from the checkout, and programs started as a shell would start them.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test as base, expect } from '@playwright/test';

// These tests may run on the Node inside Electron, which would take app.asar for a folder.
process.noAsar = true;

/** Without what the test runner added, so that the commands must find a runtime and their packages themselves. */
function userEnvironment(): NodeJS.ProcessEnv {
  const { ELECTRON_RUN_AS_NODE: _, TOOLCRIB_ELECTRON: runtime = '', PATH = '', ...env } = process.env;
  const foundBySetUp = runtime.startsWith(env.TOOLCRIB_CACHE ?? '');
  const path = PATH.split(delimiter).filter((folder) => !folder.endsWith('node_modules/.bin'));
  return {
    ...env,
    PATH: path.join(delimiter),
    LANGUAGE: 'en_GB',
    TOOLCRIB_ELECTRON: foundBySetUp ? undefined : runtime,
  };
}

export const installTime = 600_000;

/** Runs a program to its end and returns what it printed. It throws if the program fails. */
export const run = (program: string, args: string[], cwd = process.cwd()) =>
  execFileSync(program, args, { cwd, env: userEnvironment(), encoding: 'utf8', stdio: 'pipe', timeout: installTime });

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'toolcrib-outside-'));

export const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

function startIn(cwd: string, program: string, args: string[], extraEnv = {}) {
  const child = spawn(program, args, { cwd, env: { ...userEnvironment(), ...extraEnv } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'exit').then(([code]) => code);
  return {
    pid: child.pid,
    ended,
    stop: () => (child.kill('SIGTERM'), ended),
    /** Waits for a pattern in the output, and returns its first group. */
    async prints(pattern: RegExp) {
      await expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern);
      return pattern.exec(output)?.[1] ?? '';
    },
  };
}

export interface Outside {
  /** The working folder of every program that `start` starts. */
  folder: string;
  start: (program: string, args: string[], env?: object) => ReturnType<typeof startIn>;
}

export const test = base.extend<{ outside: Outside }>({
  async outside({}, use) {
    const folder = scratchFolder();
    const started: ReturnType<typeof startIn>[] = [];
    const start: Outside['start'] = (program, args, env) => {
      const running = startIn(folder, program, args, env);
      started.push(running);
      return running;
    };
    await use({ folder, start });
    await Promise.all(started.map(({ stop }) => stop()));
    remove(folder);
  },
});
