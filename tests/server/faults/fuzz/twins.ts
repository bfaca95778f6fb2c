import { sql } from 'kysely';
import { pino } from 'pino';
import type { Route } from '@shared/core/api/route';
import { backups } from '@shared/system/backups';
import { roles } from '@shared/system/roles';
import { storedFactories, unpackFactory } from '../../../fixtures/stored';
import { onPostgres } from '../../../support/databases';
import { startShop, type Shop } from '../../../support/shop';
import { copiedToPostgres } from '../stored-factory';
import type { Fields } from './known-rows';
import { answerOf, requestOf } from './wire';

/** The administrator, and someone who holds every permission but sees only one workshop. */
export type Caller = 'admin' | 'foreman';

async function addForeman({ admin, db, given }: Shop) {
  const menuIds = (await db.selectFrom('menu').select('id').orderBy('id').execute()).map(({ id }) => id);
  await admin.call(roles.add, { roleName: 'Foreman', roleKey: 'foreman', roleSort: 9, dataScope: '4', menuIds });
  const workshop = await db.selectFrom('user').select('orgId').where('userName', '=', 'operator').executeTakeFirst();
  return given.user({ role: 'foreman', userName: 'foreman', orgId: workshop?.orgId });
}

/** A request may take away the caller's own role, and every later one would be refused. */
async function restoreRole({ db }: Shop, { id, roleId }: Shop['admin']) {
  const unlessDeleted = db
    .selectFrom('role')
    .select([sql.lit(id).as('userId'), 'id'])
    .where('id', '=', roleId);
  await db
    .insertInto('userRole')
    .columns(['userId', 'roleId'])
    .expression(unlessDeleted)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The stored factory on SQLite and, where this run has one, on PostgreSQL beside it. Both get every request. */
export async function startTwins() {
  const stored = unpackFactory(storedFactories().at(-1) ?? '');
  const locations = onPostgres() ? [stored, await copiedToPostgres(stored.file)] : [stored];
  const logged: string[] = [];
  const log = pino({ level: 'error' }, { write: (line) => void logged.push(line) });
  const twins = await Promise.all(
    locations.map(async (location) => {
      const shop = await startShop({ location, log, adminName: 'fuzzer' });
      const users = { admin: shop.admin, foreman: await addForeman(shop) };
      return { shop, users, tokens: { admin: users.admin.token, foreman: users.foreman.token } };
    }),
  );

  /** PostgreSQL does not take back the ids of an insert that came to nothing. */
  async function alignIds() {
    const [first, second] = twins.map(({ shop }) => shop.db);
    if (!second) return;
    const { rows } = await sql`select name, seq from sqlite_sequence`.execute(first);
    await sql`
      select setval(pg_get_serial_sequence(quote_ident(relname), attname), coalesce(seq, 0) + 1, false)
      from pg_attribute join pg_class on pg_class.oid = attrelid
      left join json_to_recordset(${JSON.stringify(rows)}) as last(name text, seq bigint) on name = relname
      where attidentity != '' and relkind = 'r'
    `.execute(second);
  }

  async function ask(caller: Caller, route: Route, input: Fields, language = 'en') {
    const { path, type, body } = requestOf(route, input);
    logged.length = 0;
    const answers = await Promise.all(
      twins.map(async ({ shop, users, tokens }) => {
        shop.clock.advance(1000);
        const headers = { authorization: `Bearer ${tokens[caller]}`, 'accept-language': language };
        const init = { method: route.method, body, headers: { ...headers, ...(type && { 'content-type': type }) } };
        const answer = await answerOf(await shop.send(path, init));
        // An earlier request may have ended the session.
        if (answer.code === 401) tokens[caller] = (await shop.as(users[caller].id)).token;
        if (answer.code === 403) await restoreRole(shop, users[caller]);
        // Only SQLite makes backups, so one log would show a success where the other shows a refusal.
        if (route.path === backups.state.path)
          await shop.db.deleteFrom('operationLog').where('url', '=', `/api${route.path}`).execute();
        return answer;
      }),
    );
    if (route.method !== 'GET' && route.reply !== 'file') await alignIds();
    return { answers, logged: logged.join('') };
  }

  return { ask, shops: twins.map(({ shop }) => shop) };
}
