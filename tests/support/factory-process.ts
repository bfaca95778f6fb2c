import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { session } from '@shared/system/session';
import { clientOver } from './client';
import { installedDatabase } from './databases';
import { runCli, startServerProcess } from './server-process';

const password = 'correct horse';

/** The built server in a process of its own, on a new factory. Its administrator stays signed in through restarts. */
export async function startFactoryProcess(flags: string[] = []) {
  const location = await installedDatabase();
  const where = location.kind === 'sqlite' ? ['--data', dirname(location.file)] : ['--database-url', location.url];
  const command = (...args: string[]) => runCli([...args, ...where], { TOOLCRIB_ADMIN_PASSWORD: password }).ended;
  await command('admin');

  let server;
  const start = async (own = flags) => void (server = await startServerProcess([...where, '--no-captcha', ...own]));
  const kill = async () => void (await server.stop());
  await start();
  onTestFinished(kill);

  const send = (path, init) => fetch(server.url + path, init);
  const { access_token: token } = await clientOver(send).call(session.signIn, { username: 'admin', password });
  return {
    location,
    admin: clientOver(send, token),
    send,
    command,
    start,
    kill,
    url: () => server.url,
    output: () => server.output(),
  };
}
