import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { leaderLock } from '@server/core/db/leader-lock';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { freePort } from '../../support/ports';
import { startShop } from '../../support/shop';
import { hasProgram } from '../../support/programs';

const emptyUrl = async () => ((await emptyDatabase()) as { url: string }).url;

async function ask(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

test.skipIf(!onPostgres())('PostgreSQL 13 is refused at start, before anything is written', async () => {
  const url = await emptyUrl();
  // Stands in for the built-in function, so that this server passes for an older one.
  await ask(
    url,
    `create function public.current_setting(text) returns text language sql as $$ select '130016' $$;
     alter database ${new URL(url).pathname.slice(1)} set search_path = public, pg_catalog`,
  );
  await expect(startShop({ location: { kind: 'postgres', url } })).rejects.toMatchObject({
    key: 'desktop.error.postgresTooOld',
    params: { found: 13, least: 14 },
  });
  expect((await ask(url, `select from pg_tables where schemaname = 'public'`)).rowCount).toBe(0);
});

async function behindPgBouncer(direct: string) {
  const [folder, url, port] = [scratchFolder(), new URL(direct), await freePort()];
  chmodSync(folder, 0o755);
  const settings = `[databases]
* = host=127.0.0.1 port=${url.port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = session
default_pool_size = 40
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ['--user', 'postgres'] : [];
  const bouncer = spawn('pgbouncer', [...user, join(folder, 'pgbouncer.ini')], { stdio: 'ignore' });
  onTestFinished(async () => void (bouncer.kill() && (await once(bouncer, 'exit'))));
  url.port = String(port);
  await expect.poll(() => ask(url.href, 'select 1'), { timeout: 20_000 }).toBeTruthy();
  return { kind: 'postgres', url: url.href } as const;
}

const hasPgBouncer = isLong && onPostgres() && hasProgram('pgbouncer');

test.skipIf(!hasPgBouncer)('replicas book, hear each other and share the cabinet link through PgBouncer', async () => {
  const location = await behindPgBouncer(await emptyUrl());
  const [one, other] = [await startShop({ location }), await startShop({ location })];
  const heard: string[] = [];
  other.services.events.subscribe((changes) => heard.push(...changes.map(({ topic }) => topic)));

  await one.given.stockedSlot({ onHand: 1 });
  await expect.poll(() => heard).toContain('alarm');
  expect((await sql`show jit`.execute(one.db)).rows).toEqual([{ jit: 'off' }]);

  const [first, second] = [leaderLock(location, 1), leaderLock(location, 1)];
  expect([await first.claim(), await second.claim()]).toEqual([true, false]);
  await first.release();
  await expect.poll(second.claim).toBe(true);
  await second.release();
});
