import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

export const ownVersion: string = JSON.parse(readFileSync('package.json', 'utf8')).version;

/** Runs one of the built programs. */
export function runBuilt(program: string, args: string[], env = {}, build = 'out') {
  const child = spawn(process.execPath, [resolve(build, `main/${program}.js`), ...args], {
    env: { ...process.env, NODE_NO_WARNINGS: '1', ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  return { child, ended, output: () => output };
}

export const runCli = (args: string[], env = {}) => runBuilt('server-cli', args, env);

/** Starts the built server, and resolves once it listens. */
export async function startServerProcess(args: string[], env = {}, build?: string) {
  const withPort = args.includes('--port') ? args : [...args, '--port', '0'];
  const { child, ended, output } = runBuilt('server-cli', withPort, env, build);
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

/** Copies the built server and its console into a folder, as a release of another version would be. */
export function releaseOf(version: string, parent: string) {
  const folder = join(parent, version);
  cpSync('out', folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module' }));
  const quoted = new RegExp(`(["\`])${ownVersion.replaceAll('.', '\\.')}\\1`, 'g');
  for (const file of globSync('**/*.js', { cwd: folder }).map((name) => join(folder, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replace(quoted, `"${version}"`));
  return folder;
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
