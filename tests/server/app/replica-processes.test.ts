import { once } from 'node:events';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { signInLog } from '@shared/system/logs';
import { session } from '@shared/system/session';
import { lockRow } from '@server/core/db/rows';
import { clientOver } from '../../support/client';
import { emptyDatabase, onPostgres } from '../../support/databases';
import { listenTo } from '../../support/events';
import { isLong } from '../../support/long-run';
import { ownPostgres } from '../../support/postgres';
import { runCli, startServerProcess } from '../../support/server-process';
import { startShop } from '../../support/shop';

const soon = { timeout: 20_000 };

/** For setting up and looking on. Its clock is the real one, since the processes must accept its sessions. */
const shopOfToday = (options = {}) => startShop({ at: new Date().toISOString(), ...options });

async function startReplica({ database: { location }, admin }, ...flags: string[]) {
  const where = location.kind === 'postgres' ? ['--database-url', location.url] : ['--data', dirname(location.file)];
  const server = await startServerProcess([...where, '--no-captcha', ...flags]);
  onTestFinished(async () => void (await server.stop()));
  const send = (path, init) => fetch(server.url + path, init);
  const health = async () => (await send('/api/health', {})).status;
  return { ...server, health, admin: clientOver(send, admin?.token) };
}

async function untilTopic(next: Awaited<ReturnType<typeof listenTo>>, topic: string) {
  for (let topics = await next(); topics; topics = await next()) if (topics.includes(topic)) return 'heard';
  return 'ended';
}

describe.skipIf(!onPostgres())('replica processes', () => {
  test('a take on one reaches a screen on the other, and killing one loses no acknowledged take', async () => {
    const [rounds, perRound] = isLong ? [20, 48] : [1, 48];
    const shop = await shopOfToday();
    const survivor = await startReplica(shop);

    for (let round = 0; round < rounds; round += 1) {
      const onHand = perRound + 1;
      const { slotId, read } = await shop.given.stockedSlot({ onHand, binding: { maxQty: onHand } });
      const victim = await startReplica(shop);
      const take = ({ admin }, key: string) =>
        admin.call(tools.take, { slotId, quantity: 1 }, { 'idempotency-key': `${round} ${key}` });

      const screen = await listenTo(survivor.admin);
      const acknowledged = [await take(victim, 'first')];
      expect(await untilTopic(screen, 'stock')).toBe('heard');

      let [sent, repeated] = [0, 0];
      async function keepTaking() {
        while (sent < perRound) {
          const number = (sent += 1);
          // As the console does, it repeats an unanswered take under the same key.
          const taken = await take(number % 2 ? victim : survivor, String(number)).catch(() => {
            repeated += 1;
            return take(survivor, String(number));
          });
          if (acknowledged.push(taken) === perRound / 2) void victim.stop('SIGKILL');
        }
      }
      await Promise.all(Array.from({ length: 8 }, keepTaking));

      const codes = acknowledged.map((taken) => taken.tools[0].code);
      const stored = await shop.db.selectFrom('tool').select('status').where('code', 'in', codes).execute();
      expect(repeated).toBeGreaterThan(0);
      expect(stored).toEqual(Array(onHand).fill({ status: 'inUse' }));
      expect(await read()).toMatchObject({ onHand: 0 });
    }
    expect(await shop.admin.call(stockCheck, {})).toMatchObject({ differences: [] });
  }, 300_000);

  test.skipIf(process.platform === 'win32')('SIGTERM ends the streams, and lets a take finish', async () => {
    const shop = await shopOfToday();
    const { slotId, read } = await shop.given.stockedSlot({ onHand: 5 });
    const replica = await startReplica(shop);
    const screen = await listenTo(replica.admin);
    // Browsers keep such a connection in reserve.
    const spare = connect(Number(new URL(replica.url).port), '127.0.0.1').on('error', () => {});
    await once(spare, 'connect');

    const { taken, ended } = await shop.database.write(async (tx) => {
      await lockRow(tx, 'slot', slotId);
      const taken = replica.admin.attempt(tools.take, { slotId, quantity: 1 });
      const waiting = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
      await expect.poll(async () => (await waiting.execute(shop.db)).rows, soon).not.toEqual([]);
      const ended = replica.stop('SIGTERM');
      expect(await untilTopic(screen, 'nothing')).toBe('ended');
      await expect(replica.health()).rejects.toThrow('fetch failed');
      return { taken, ended };
    });

    expect(await taken).toMatchObject({ code: 200 });
    expect(await ended).toMatchObject({ code: 0, output: expect.not.stringContaining('unfinished') });
    expect(await read()).toMatchObject({ onHand: 4 });
  });

  test.skipIf(!isLong)('both outlive a crash of the database, and push events again', async () => {
    const postgres = await ownPostgres();
    onTestFinished(postgres.remove);
    const location = { kind: 'postgres' as const, url: `${postgres.url}/postgres` };
    // Both start at once, on an empty database.
    const replicas = await Promise.all([1, 2].map(() => startReplica({ database: { location }, admin: undefined })));
    const shop = await shopOfToday({ location });
    const { slotId, read } = await shop.given.stockedSlot({ onHand: 5 });
    const [one, other] = replicas.map(({ url }) =>
      clientOver((path, init) => fetch(url + path, init), shop.admin.token),
    );
    const health = () => Promise.all(replicas.map((replica) => replica.health()));
    await one.call(tools.take, { slotId, quantity: 1 });

    postgres.crash();
    expect(await health()).toEqual([503, 503]);
    expect(await one.attempt(tools.mine)).toMatchObject({ error: 'common.error.databaseUnreachable' });
    postgres.start();

    await expect.poll(health, soon).toEqual([200, 200]);
    await expect.poll(replicas[1].output, soon).toContain('the database is back');
    const screen = await listenTo(other);
    await one.call(tools.take, { slotId, quantity: 1 });
    expect(await untilTopic(screen, 'stock')).toBe('heard');
    expect(await read()).toMatchObject({ onHand: 3 });
  });

  test.skipIf(!isLong)('two that start at once fill the demo once', { timeout: 300_000 }, async () => {
    const nowhere = { database: { location: await emptyDatabase() }, admin: undefined };

    const replicas = await Promise.all([1, 2].map(() => startReplica(nowhere, '--demo')));

    expect(await Promise.all(replicas.map(({ health }) => health()))).toEqual([200, 200]);
  });
});

test.skipIf(onPostgres())("only a trusted proxy can say what the client's address is", async () => {
  const shop = await shopOfToday();
  const logged: string[] = [];

  for (const flags of [[], ['--trust-proxy', '192.0.2.0/24'], ['--trust-proxy', '::1, 127.0.0.1']]) {
    const { admin, stop } = await startReplica(shop, ...flags);
    // The client made up the first, and the proxy added the second.
    const forwarded = { 'x-forwarded-for': '198.51.100.1, 203.0.113.7' };
    await admin.attempt(session.signIn, { username: 'nobody', password: 'wrong guess' }, forwarded);
    await stop();
    logged.push((await shop.admin.call(signInLog.list, {})).rows[0].ipaddr);
  }

  expect(logged).toEqual(['127.0.0.1', '127.0.0.1', '203.0.113.7']);
  expect(await runCli(['--trust-proxy', 'true']).ended).toMatchObject({
    code: 2,
    output: expect.stringContaining('takes addresses or ranges'),
  });
});
