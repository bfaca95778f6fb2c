// What sign-ins and the server's own upkeep leave behind when the clock has been far ahead, even with nothing booked.
import { sql } from 'kysely';
import { longestHoliday } from '@shared/core/time';
import { day } from '@shared/core/time';
import { longestSession } from '../access/sessions';
import type { Db } from '@server/core/db/schema';
import { pastTimeColumns, type TimeColumn } from './time-columns';

const upkeepTables = ['alarm', 'cabinet', 'delivery', 'device', 'jobLog', 'operationLog', 'signInLog', 'user'];
const shortLived = ['session', 'captcha', 'personalCode', 'pairingCode'];

/** Each is the rows that lie too far ahead, and the statement that mends them. */
async function leftoversAt(db: Db, now: number) {
  const ahead = (
    [table, column]: TimeColumn,
    limit: number,
    change = sql`update ${sql.id(table)} set ${sql.id(column)} = ${now}`,
  ) => {
    const where = sql`where ${sql.id(column)} > ${limit}`;
    return { any: sql`select 1 from ${sql.id(table)} ${where} limit 1`, mend: sql`${change} ${where}` };
  };
  const dated = (await pastTimeColumns(db)).filter(([table]) => upkeepTables.includes(table));
  return [
    // Nearer entries may be true, under a clock that is now slow. They are left for time to catch up with.
    ...dated.map((column) => ahead(column, now + longestHoliday)),
    ...shortLived.map((table) => ahead([table, 'expiresAt'], now + longestSession, sql`delete from ${sql.id(table)}`)),
    ahead(['delivery', 'nextAt'], now + 2 * day),
    // Otherwise a second leap to the same wrong year would pass.
    ahead(['booksTime', 'seenAt'], now + longestHoliday),
  ];
}

export async function hasLeftovers(db: Db, now: number) {
  for (const { any } of await leftoversAt(db, now)) if ((await any.execute(db)).rows.length > 0) return true;
  return false;
}

export async function clearLeftovers(tx: Db, now: number) {
  for (const { mend } of await leftoversAt(tx, now)) await mend.execute(tx);
}
