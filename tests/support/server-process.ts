import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** Runs one of the built programs. */
export function runBuilt(program: string, args: string[], env = {}) {
  const child = spawn(process.execPath, [resolve(`out/main/${program}.js`), ...args], {
    env: { ...process.env, NODE_NO_WARNINGS: '1', ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  return { child, ended, output: () => output };
}

export const runCli = (args: string[], env = {}) => runBuilt('server-cli', args, env);

/** Starts the built server, and resolves once it listens. */
export async function startServerProcess(args: string[], env = {}) {
  const { child, ended, output } = runCli(args.includes('--port') ? args : [...args, '--port', '0'], env);
  const url = await new Promise<string>((found, failed) => {
    child.stdout.on('data', () => {
      const [, address] = /listening on (\S+)\n/.exec(output()) ?? [];
      if (address) found(address);
    });
    void ended.then(() => failed(new Error(`The server ended:\n${output()}`)));
  });
  const stop = (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), ended);
  return { url, stop, output, pid: child.pid };
}

/** Runs one statement on a running server's SQLite file, as an administrator with a database tool might. */
export function inDatabase(file: string, statement: string, ...values) {
  const database = new DatabaseSync(file, { timeout: 5000 });
  try {
    return database.prepare(statement).all(...values);
  } finally {
    database.close();
  }
}

/** What a person would read off the newest verification picture. */
export const captchaAnswer = (file: string) =>
  String(inDatabase(file, 'select answer from captcha order by expiresAt desc limit 1')[0].answer);
