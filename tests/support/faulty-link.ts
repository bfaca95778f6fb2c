import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** The network between a server and its PostgreSQL, for a test to break. */
export async function faultyLink(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const links = new Set<{ near: Socket; far: Socket; dead: boolean }>();
  let state: 'up' | 'down' | 'hung' = 'up';
  let atCommit: (() => unknown) | undefined;

  const server = createServer((near) => {
    if (state === 'down') return void near.resetAndDestroy();
    const link = { near, far: connect(port, '127.0.0.1'), dead: state === 'hung' };
    const { far } = link;
    let instead: typeof atCommit;
    links.add(link);
    near.setNoDelay().on('data', (bytes) => {
      if (link.dead) return;
      if (atCommit && bytes.includes('commit\0')) [instead, atCommit] = [atCommit, undefined];
      far.write(bytes);
    });
    far.setNoDelay().on('data', (bytes) => {
      if (instead) void Promise.resolve(instead()).then(() => near.destroy());
      else if (!link.dead) near.write(bytes);
    });
    near.on('error', () => {}).on('close', () => far.destroy());
    far.on('error', () => {}).on('close', () => link.dead || near.end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  function cut() {
    state = 'down';
    for (const { near } of links) near.destroy();
  }
  onTestFinished(() => (cut(), void server.close()));

  return {
    location: { kind: 'postgres' as const, url: url.href },
    cut,
    /** Its connections stay open and never answer again, as after a failover. */
    hang() {
      state = 'hung';
      for (const link of links) link.dead = true;
    },
    mend: () => void (state = 'up'),
    /** The next commit happens, but the server never hears so. */
    loseNextCommit: (meanwhile: () => unknown = () => {}) => void (atCommit = meanwhile),
  };
}
