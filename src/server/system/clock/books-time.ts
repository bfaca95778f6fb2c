import { sql } from 'kysely';
import { judgeClock, setBooksTime } from '@server/core/clock-guard';
import type { Services } from '@server/core/context';
import { exclusively } from '@server/core/db/meta';
import type { Db } from '@server/core/db/schema';
import { declaredTimes, type TimeColumn } from './time-columns';

const signsOfLife: TimeColumn[] = [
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
      await setBooksTime(tx, { bookedAt, seenAt: Math.max(bookedAt, await latestIn(tx, signsOfLife, now)) || now });
    }
    // A demo lies unopened for months, and has nothing to lose.
    const { trouble, bookedAt } = await judgeClock(tx, now);
    if (demo && trouble === 'ahead') await setBooksTime(tx, { bookedAt, seenAt: now });
  });
}
