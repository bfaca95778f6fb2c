import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/databases';
import { electronLaunch, electronPath } from '../../support/desktop';
import { painted } from './in-page';

/** A profile with these settings, whose console is the size of a supervisor's monitor. */
export function profileWith(settings: object) {
  const profile = scratchFolder();
  const place = { bounds: { x: 0, y: 0, width: 1366, height: 768 }, maximized: false };
  writeFileSync(join(profile, 'settings.json'), JSON.stringify({ place, ...settings }));
  return profile;
}

/** Starts an Electron app, and steers its first window through `probe.cjs`. */
export function launch(folder: string, profile: string, flags: string[] = []) {
  const { args, env } = electronLaunch(profile, flags);
  const launchedAt = Date.now();
  const child = spawn(electronPath, ['-r', resolve('tests/bench/window/probe.cjs'), folder, ...args.slice(1)], {
    env,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const ended = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));

  const waiting: ((reply: { value?: unknown; error?: string }) => void)[] = [];
  child.on('message', (reply: { id: number; value?: unknown; error?: string }) => waiting[reply.id](reply));
  const ask = <T>(command: string, ...parameters: unknown[]) =>
    new Promise<T>((done, failed) => {
      const id = waiting.push(({ value, error }) => (error ? failed(new Error(error)) : done(value as T))) - 1;
      child.send({ id, command, args: parameters });
      void ended.then(() => failed(new Error('Electron has ended')));
    });

  /** Runs a function in the page. Its first argument is `painted`. */
  const run = <Args extends unknown[], T>(action: (wait: typeof painted, ...args: Args) => T, ...values: Args) =>
    ask<Awaited<T>>('run', `(${String(action)})(${String(painted)}, ...${JSON.stringify(values)})`);

  return {
    launchedAt,
    run,
    /** When an element was first on screen, by `Date.now`. */
    seen: (selector: string) => run((wait, wanted) => wait(() => document.querySelector(wanted)), selector),
    shownAt: () => ask<number>('shownAt'),
    reload: () => ask('reload'),
    devTools: <T>(method: string, parameters = {}) => ask<T>('devTools', method, parameters),
    processMemory: () => ask<number>('processMemory'),
    /** The milliseconds of a core that each of its processes has used. */
    processorTimes: () => ask<[string, number][]>('processorTimes'),
    quit: () => Promise.all([ask('quit'), ended]),
  };
}

export type AppWindow = ReturnType<typeof launch>;
