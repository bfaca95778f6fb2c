// What the server does about its clock by itself.
import { sql } from 'kysely';
import { longestHoliday, day, type ClockTrouble } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import { WrongClock, judgeClock, setBooksTime } from '@server/core/clock-guard';
import type { Services, Reading } from '@server/core/context';
import { exclusively } from '@server/core/db/meta';
import type { Db } from '@server/core/db/schema';
import { tableShapes } from '@server/core/db/table-shapes';
import { transact } from '@server/core/transact';
import { translators } from '@server/core/translate';
import { longestSession } from '../access/sessions';
import { pastTimeColumns, declaredTimes, type TimeColumn } from './time-columns';

const heartbeats: TimeColumn[] = [
  ['operationLog', 'at'],
  ['jobLog', 'at'],
];

/** Zero if there is none. */
async function latestIn(db: Db, columns: readonly TimeColumn[], until = Number.MAX_SAFE_INTEGER) {
  const each = columns.map(
    ([table, column]) =>
      sql`select max(${sql.id(column)}) as at from ${sql.id(table)} where ${sql.id(column)} <= ${until}`,
  );
  const query = sql<{ at: number | null }>`select max(at) as at from (${sql.join(each, sql` union all `)}) as latest`;
  return (await query.execute(db)).rows[0]?.at ?? 0;
}

/** Runs at every start. A factory that has no note yet of how far its books have come gets one from its records. */
export function startBooksTime(services: Services, demo: boolean) {
  const bookings = [...declaredTimes(services, 'journals'), ...declaredTimes(services, 'bookings')];
  return exclusively(services.database, async (tx) => {
    const now = services.clock();
    if (!(await tx.selectFrom('booksTime').select('lane').executeTakeFirst())) {
      const bookedAt = await latestIn(tx, bookings);
      await setBooksTime(tx, { bookedAt, seenAt: Math.max(bookedAt, await latestIn(tx, heartbeats, now)) || now });
    }
    // A demo lies unopened for months, and has nothing to lose.
    const { trouble, bookedAt } = await judgeClock(tx, now);
    if (demo && trouble === 'ahead') await setBooksTime(tx, { bookedAt, seenAt: now });
  });
}

const shortLived = ['session', 'captcha', 'personalCode', 'pairingCode'];

type Context = Pick<Reading, 'db' | 'modules' | 'now'>;

/**
 * A clock that was far ahead leaves sign-ins and upkeep dated in the future, even with nothing booked. For each such
 * column, this gives a query that finds those rows and a statement that mends them.
 */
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

async function hasLeftovers(context: Context) {
  for (const { any } of await leftoversIn(context)) if ((await any.execute(context.db)).rows.length > 0) return true;
  return false;
}

export async function clearLeftovers(context: Context) {
  for (const { mend } of await leftoversIn(context)) await mend.execute(context.db);
}

/** Gives a check that resolves to whether the clock can be trusted. It tells the consoles and the log of each change. */
export function clockWatch(services: Services) {
  const { database, clockGuard, events, log, settings, modules } = services;
  let known: ClockTrouble | null | undefined;

  return async () => {
    const reading = await clockGuard.read(database.reader);
    const { trouble, clock, seenAt } = reading;
    const mayHaveLeftovers = !trouble && (known !== null || seenAt > clock + longestHoliday);
    if (mayHaveLeftovers && (await hasLeftovers({ db: database.reader, modules, now: clock })))
      await database.write((db) => clearLeftovers({ db, modules, now: clock }));

    // A heartbeat, for a server that idles with every job switched off.
    if (!trouble && clock > seenAt + day) await transact(services, { actor: jobActor('clock') }, async () => undefined);

    if (trouble !== (known ?? null)) {
      const refusal = trouble && new WrongClock(trouble, reading, (await settings()).timeZone);
      if (refusal) log.warn(translators.en(refusal.key, refusal.params));
      else log.info('the clock agrees with the books again');
      events.publish([{ topic: 'clock' }]);
    }
    known = trouble;
    return !trouble;
  };
}
