import { sql } from 'kysely';
import { pino, type Logger } from 'pino';
import { onTestFinished } from 'vitest';
import { jobActor, type DataScope } from '@server/core/auth/actor';
import { openSession } from '@server/system/access/sessions';
import type { Database, DatabaseLocation } from '@server/core/db/database';
import { createApp } from '@server/system/requests/app';
import type { KeySource } from '@server/core/secret-key';
import { transact } from '@server/core/transact';
import { performJob } from '@server/app/worker/perform';
import { workerQueue } from '@server/core/worker/queue';
import { openFactory } from '@server/app/open-factory';
import { createScheduler } from '@server/system/jobs/scheduler';
import { insertUser } from '@server/system/users/accounts';
import { companyOf } from '@server/system/access/data-scope';
import { clientOver, type Fetch } from './client';
import { emptyDatabase, installedDatabase, onPostgres, scratchFolder, usualStart } from './databases';
import { givenCrib } from './given';
import { givenStock } from './given-stock';
import { cheapHash } from './passwords';

export const password = 'correct horse';
const passwordHash = await cheapHash(password);

/** The key of every server on PostgreSQL. */
export const sharedKey = 'the key that all the replicas share';

interface ShopOptions {
  captcha?: boolean;
  demo?: boolean;
  /** To open a database again, or from a second server. */
  location?: DatabaseLocation;
  /** Where the clock starts. By default 10:00 on 10 March 2026 in the factory. */
  at?: string;
  /** Holds up the worker's jobs. */
  beforeJob?: () => Promise<void> | undefined;
  /** By default errors are printed. */
  log?: Logger;
  adminName?: string;
  trustProxy?: string[];
  keySource?: KeySource;
}

interface UserOptions {
  /** A ready role's key. */
  role?: string;
  /** Or a role of its own with just these permissions. */
  permissions?: string[];
  dataScope?: DataScope;
  /** For the scope "2". */
  scopeOrgIds?: number[];
  orgId?: number;
  userName?: string;
  phone?: string;
  enabled?: number;
}

async function tuneSqlite({ location, reader, writer }: Database) {
  if (location.kind !== 'sqlite') return;
  // Both databases mostly return rows as they were stored. With one going backwards, a missing `order by` shows.
  for (const db of [reader, writer]) await sql`pragma reverse_unordered_selects = on`.execute(db);
  // No test cuts the power, so a commit need not wait for the disk.
  await sql`pragma synchronous = off`.execute(writer);
}

/** The real server on a real, new database, with a clock that moves only when told. It is closed with the test. */
export async function startShop({
  captcha = false,
  demo = false,
  location,
  at = usualStart,
  beforeJob,
  log = pino({ level: 'error' }),
  adminName,
  trustProxy,
  keySource = onPostgres() && location?.kind !== 'sqlite' ? { folder: scratchFolder(), given: sharedKey } : undefined,
}: ShopOptions = {}) {
  const clock = {
    /** The true time. When it moves, the server sees that time pass. */
    now: Date.parse(at),
    advance: (milliseconds: number) => (clock.now += milliseconds),
    /** How far the computer's clock is ahead of it. Changing this sets that clock, and no time passes. */
    wrongBy: 0,
  };
  const services = await openFactory({
    location: location ?? (await (demo ? emptyDatabase() : installedDatabase())),
    demo,
    log,
    clock: () => clock.now + clock.wrongBy,
    uptime: () => clock.now,
    keySource,
  });
  await tuneSqlite(services.database);
  // A process for each export or stock check would cost half a second. The tests of the built server do start one.
  const runInWorker = workerQueue(services.database.location, async (folder) => {
    await beforeJob?.();
    await performJob(folder);
  });
  const app = await createApp(services, { demo, captcha, runInWorker, trustProxy });
  // Never started: a test says when it looks at the clock.
  const scheduler = createScheduler(services, runInWorker);
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  onTestFinished(async () => {
    await scheduler.stop();
    app.server.closeAllConnections();
    await app.close();
    await services.database.close();
  });

  const send: Fetch = (path, init) => fetch(url + path, init);
  const { database } = services;
  const companyId = await companyOf(database.reader);
  const unique = () => crypto.randomUUID().slice(0, 8);

  /** Runs domain code as the program itself. */
  const act = <T>(action: Parameters<typeof transact<T>>[2]) => transact(services, { actor: jobActor('test') }, action);

  /** Accounts are given even to a factory that opens with a wrong clock. */
  const setUp: typeof act = (action) => transact(services, { actor: jobActor('test'), anyClock: true }, action);

  const org = (name = `Org ${unique()}`, parentId = companyId) =>
    act(
      async ({ tx, now }) =>
        (
          await tx
            .insertInto('org')
            .values({ name, parentId, createdAt: now })
            .returning('id')
            .executeTakeFirstOrThrow()
        ).id,
    );

  /** A role of its own, holding just these permissions. */
  const role = ({ permissions = [], dataScope = '1', scopeOrgIds = [] }: UserOptions) =>
    act(async ({ tx, now }) => {
      const key = `r${unique()}`;
      const { id: roleId } = await tx
        .insertInto('role')
        .values({ key, name: key, dataScope, createdAt: now })
        .returning('id')
        .executeTakeFirstOrThrow();
      for (const permission of permissions) {
        const menu = await tx
          .selectFrom('menu')
          .select('id')
          .where('permissions', '=', permission)
          .orderBy('id')
          .executeTakeFirstOrThrow();
        await tx.insertInto('roleMenu').values({ roleId, menuId: menu.id }).execute();
      }
      for (const orgId of scopeOrgIds) await tx.insertInto('roleOrg').values({ roleId, orgId }).execute();
      return roleId;
    });

  /** A client with a fresh session for a user. */
  const as = async (userId: number) =>
    clientOver(send, await setUp(({ tx, client, now }) => openSession(tx, userId, client, now)));

  /** A new user, signed in. */
  async function user(options: UserOptions = {}) {
    const { orgId = companyId, userName = `user-${unique()}`, phone, enabled } = options;
    const roleId = options.role
      ? (
          await database.reader
            .selectFrom('role')
            .select('id')
            .where('key', '=', options.role)
            .executeTakeFirstOrThrow()
        ).id
      : await role(options);
    const id = await setUp((work) =>
      insertUser(work, { orgId, userName, nickName: userName, phone, enabled, passwordHash }, [roleId]),
    );
    return { ...(await as(id)), id, userName, roleId, orgId };
  }

  const admin = await user({ role: 'admin', userName: adminName });
  const given = { org, role, user, ...givenCrib(admin, companyId), ...givenStock(act, companyId) };
  return {
    url,
    send,
    services,
    database,
    db: database.writer,
    clock,
    scheduler,
    companyId,
    act,
    as,
    admin,
    anonymous: clientOver(send),
    given,
  };
}

export type Shop = Awaited<ReturnType<typeof startShop>>;
