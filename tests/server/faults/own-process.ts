import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { clientOver } from '../../support/client';
import { startServerProcess } from '../../support/server-process';
import { startShop, type Shop } from '../../support/shop';

/** Its clock is the real one, since a process must accept its sessions. */
export const shopOfToday = (location?: Shop['database']['location']) =>
  startShop({ location, at: new Date().toISOString() });

/** The built server on a shop's database, with the shop's administrator signed in. */
export async function inOwnProcess({ database: { location }, admin }: Shop) {
  const where = location.kind === 'postgres' ? ['--database-url', location.url] : ['--data', dirname(location.file)];
  const server = await startServerProcess([...where, '--no-captcha']);
  onTestFinished(async () => void (await server.stop()));
  return { ...server, admin: clientOver((path, init) => fetch(server.url + path, init), admin.token) };
}
