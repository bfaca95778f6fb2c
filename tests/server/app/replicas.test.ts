// Servers that share one PostgreSQL database, in this process. replica-processes.test.ts has real ones.
import { sql } from 'kysely';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tools } from '@shared/crib/tools';
import { session } from '@shared/system/session';
import { openDatabase } from '@server/core/db/database';
import { migrate, migrations } from '@server/app/database/migrate';
import { writeMeta } from '@server/core/db/meta';
import { EventHub, type Change } from '@server/core/events';
import { joinReplicas } from '@server/core/replicas';
import { modules } from '@server/app/modules';
import { topicsOf } from '@server/core/module';
import { clientOver } from '../../support/client';
import { installedDatabase, onPostgres } from '../../support/databases';
import { listenTo } from '../../support/events';
import { faultyLink } from '../../support/faulty-link';
import { password, startShop } from '../../support/shop';

const soon = { timeout: 20_000 };

function heardBy({ events }: { events: EventHub }) {
  const heard: Change[] = [];
  events.subscribe((changes) => heard.push(...changes));
  return heard;
}

/** The second reaches the database over a link that can be broken. */
async function twoReplicas(options = {}) {
  const location = await installedDatabase();
  const link = await faultyLink(location.url);
  const steady = await startShop({ ...options, location });
  const shaky = await startShop({ ...options, location: link.location });
  let turn = 0;
  const balanced = (path, init) => [steady, shaky][(turn += 1) % 2].send(path, init);

  /** Resolves once the second has heard all that the first has said so far. */
  async function caughtUp() {
    const heard = heardBy(shaky.services);
    steady.services.events.publish([{ topic: 'wall' }]);
    await expect.poll(() => heard, soon).toContainEqual({ topic: 'wall' });
  }
  await caughtUp();
  return { steady, shaky, link, balanced, caughtUp };
}

describe.skipIf(!onPostgres())('two replicas', () => {
  test('a code from one signs in on the other, once, and wrong passwords count together', async () => {
    const { steady, balanced } = await twoReplicas({ captcha: true });
    const { userName: username } = await steady.given.user();
    const visitor = clientOver(balanced);
    async function solved() {
      const { uuid = '' } = await visitor.call(session.captcha);
      const issued = await steady.db.selectFrom('captcha').selectAll().where('uuid', '=', uuid).execute();
      return { username, uuid, code: issued[0].answer };
    }

    const form = { ...(await solved()), password };
    const user = clientOver(balanced, (await visitor.call(session.signIn, form)).access_token);
    expect(await visitor.attempt(session.signIn, form)).toMatchObject({ error: 'account.error.captchaExpired' });
    expect([await user.attempt(session.info), await user.attempt(session.info)]).toMatchObject([
      { code: 200 },
      { code: 200 },
    ]);
    await user.call(session.signOut);
    expect(await user.attempt(session.info)).toMatchObject({ code: 401 });

    const guesses = await Promise.all(Array.from({ length: 5 }, solved));
    await Promise.all(guesses.map((guess) => visitor.attempt(session.signIn, { ...guess, password: 'wrong guess' })));
    expect(await visitor.attempt(session.signIn, { ...(await solved()), password })).toMatchObject({
      error: 'account.error.locked',
    });
  });

  test('a take sent to both at once under one key is booked once', async () => {
    const { steady, balanced } = await twoReplicas();
    const { slotId, read } = await steady.given.stockedSlot({ onHand: 10 });
    const take = () =>
      clientOver(balanced, steady.admin.token).call(tools.take, { slotId, quantity: 1 }, { 'idempotency-key': 'k' });

    const replies = await Promise.all(Array.from({ length: 8 }, take));

    expect(replies).toEqual(Array(8).fill(replies[0]));
    expect(await read()).toMatchObject({ onHand: 9 });
  });

  test('each hears every change once, however many there are, and none that was rolled back', async () => {
    const { steady, shaky, caughtUp } = await twoReplicas();
    const [here, there] = [heardBy(steady.services), heardBy(shaky.services)];
    const many = (topic: Change['topic']) =>
      Array.from({ length: 500 }, (_, at) => ({ topic, owner: { orgId: 2e9 + at, ownerId: 2e9 } }));

    const refused = steady.act(async ({ changed }) => {
      changed('brand');
      throw new Error('refused');
    });
    await expect(refused).rejects.toThrow('refused');
    await steady.act(async ({ changed }) => many('production').forEach(({ topic, owner }) => changed(topic, owner)));
    steady.services.events.publish(many('dictionary'));
    await caughtUp();

    expect(there).toEqual([...many('production'), ...many('dictionary'), { topic: 'wall' }]);
    expect(here.filter(({ topic }) => topic !== 'session')).toEqual(there);
  });

  test('one that was cut off forgets its settings, and sends what it could not', async () => {
    const { steady, shaky, link, caughtUp } = await twoReplicas();
    const setZone = (value: string) =>
      steady.act(async ({ tx, changed, settings }) => {
        await tx.updateTable('parameter').set({ value }).where('value', '=', settings.timeZone).execute();
        changed('parameter');
      });
    await shaky.services.settings();
    await setZone('Asia/Tokyo');
    await caughtUp();
    expect(await shaky.services.settings()).toMatchObject({ timeZone: 'Asia/Tokyo' });
    const heard = heardBy(steady.services);

    link.cut();
    shaky.services.events.publish([{ topic: 'cabinet' }]);
    await setZone('Europe/Berlin');
    expect((await shaky.send('/api/health', {})).status).toBe(503);
    link.mend();

    await expect.poll(shaky.services.settings, soon).toMatchObject({ timeZone: 'Europe/Berlin' });
    await expect.poll(() => heard, soon).toContainEqual({ topic: 'cabinet' });
  });

  test('one that has lost its listening connection tells its screens that anything may have changed', async () => {
    const { steady } = await twoReplicas();
    const next = await listenTo(steady.admin);

    await sql`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and query in ('listen toolcrib_changes', 'select 1')`.execute(steady.db);

    expect(await next()).toEqual(expect.arrayContaining(['stock', 'alarm', 'production', 'parameter']));
  });

  test('a take whose commit is never answered is booked once, says so, and reaches the other replica', async () => {
    const { steady, shaky, link, caughtUp } = await twoReplicas();
    const { slotId, read } = await steady.given.stockedSlot({ onHand: 10 });
    await caughtUp();
    const heard = heardBy(steady.services);
    const take = ({ send }) =>
      clientOver(send, steady.admin.token).attempt(tools.take, { slotId, quantity: 1 }, { 'idempotency-key': 'k' });

    link.loseNextCommit(link.cut);
    expect(await take(shaky)).toMatchObject({ code: 500, error: 'desktop.error.unknownOutcome' });

    await expect.poll(() => heard.map(({ topic }) => topic), soon).toContain('stock');
    expect(await take(steady)).toMatchObject({ code: 200 });
    expect(await read()).toMatchObject({ onHand: 9 });
  });

  test('a write is not run again after losing its commit, even if the database is there at once', async () => {
    const { shaky, link } = await twoReplicas();
    let runs = 0;

    link.loseNextCommit();
    const written = shaky.database.write((tx) => writeMeta(tx, 'runs', String((runs += 1))));

    await expect(written).rejects.toThrow('broke during a commit');
    expect(runs).toBe(1);
  });

  test('an abandoned write gives up its locks after a minute, but an export may pause for longer', async () => {
    const { database } = await startShop();
    const limit = async (db) => (await sql`show idle_in_transaction_session_timeout`.execute(db)).rows;

    expect(await database.snapshot(limit)).toEqual([{ idle_in_transaction_session_timeout: '0' }]);
    expect(await database.write(limit)).toEqual([{ idle_in_transaction_session_timeout: '1min' }]);
  });

  test('an upgrade by both is backed up once, and an older one then fails its health check', async () => {
    const { steady, shaky } = await twoReplicas();
    const newer = [...migrations, { name: '999-notes', apply: ({ run }) => run('create table notes (id integer)') }];

    await Promise.all([migrate(steady.database, newer), migrate(shaky.database, newer)]);

    const backups = await sql`select 1 from pg_namespace where nspname like 'before_upgrade%'`.execute(steady.db);
    expect(backups.rows).toHaveLength(1);
    const health = await steady.send('/api/health', {});
    expect([health.status, await health.json()]).toMatchObject([503, { error: 'desktop.error.newerDatabase' }]);
  });
});

describe.skipIf(!onPostgres())('a database that hangs', () => {
  test('fails the health check, and does not keep the server from closing it', async () => {
    const link = await faultyLink((await installedDatabase()).url);
    const { send, database } = await startShop({ location: link.location });
    expect((await send('/api/health', {})).status).toBe(200);

    link.hang();
    const health = await send('/api/health', {});

    expect([health.status, await health.json()]).toMatchObject([503, { error: 'common.error.databaseUnreachable' }]);
    await database.close();
  });

  test('is given up, with the queries that wait for it, and found again', async () => {
    const link = await faultyLink((await installedDatabase()).url);
    const events = new EventHub();
    const opened = openDatabase(link.location, () => {});
    const database = await joinReplicas(opened, events, topicsOf({ modules }), pino({ level: 'silent' }), {
      pulse: 100,
      answer: 1000,
    });
    onTestFinished(() => database.close());
    const ask = () => database.reader.selectFrom('org').select('id').execute();
    await ask();
    const heard = heardBy({ events });

    link.hang();
    link.mend();

    await expect(ask()).rejects.toThrow('Connection terminated');
    await expect.poll(() => heard, soon).toEqual(topicsOf({ modules }).map((topic) => ({ topic })));
    expect(await ask()).toHaveLength(1);
  });
});
