// What sign-ins and the server's own upkeep leave behind when the clock has been far ahead, even with nothing booked.
import { sql } from 'kysely';
import { longestHoliday } from '@shared/core/time';
import { day } from '@shared/core/time';
import { longestSession } from '../access/sessions';
import type { Reading } from '@server/core/context';
import { tableShapes } from '@server/core/db/table-shapes';
import { pastTimeColumns, type TimeColumn } from './time-columns';

const shortLived = ['session', 'captcha', 'personalCode', 'pairingCode'];

type Context = Pick<Reading, 'db' | 'modules' | 'now'>;

/** Each is the rows that lie too far ahead, and the statement that mends them. */
async function leftoversIn({ db, modules, now }: Context) {
  const ahead = (
    [table, column]: TimeColumn,
    limit: number,
    change = sql`update ${sql.id(table)} set ${sql.id(column)} = ${now}`,
  ) => {
    const where = sql`where ${sql.id(column)} > ${limit}`;
    return { any: sql`select 1 from ${sql.id(table)} ${where} limit 1`, mend: sql`${change} ${where}` };
  };
  const upkeep = modules.flatMap(({ times }): readonly string[] => times?.upkeep ?? []);
  const dated = (await pastTimeColumns({ db, modules })).filter(([table]) => upkeep.includes(table));
  const shapes = await tableShapes(db);
  const retried = upkeep.filter((table) => shapes.get(table)?.has('nextAt'));
  return [
    // Nearer entries may be true, under a clock that is now slow. They are left for time to catch up with.
    ...dated.map((column) => ahead(column, now + longestHoliday)),
    ...shortLived.map((table) => ahead([table, 'expiresAt'], now + longestSession, sql`delete from ${sql.id(table)}`)),
    ...retried.map((table) => ahead([table, 'nextAt'], now + 2 * day)),
    // Otherwise a second leap to the same wrong year would pass.
    ahead(['booksTime', 'seenAt'], now + longestHoliday),
  ];
}

export async function hasLeftovers(context: Context) {
  for (const { any } of await leftoversIn(context)) if ((await any.execute(context.db)).rows.length > 0) return true;
  return false;
}

export async function clearLeftovers(context: Context) {
  for (const { mend } of await leftoversIn(context)) await mend.execute(context.db);
}
