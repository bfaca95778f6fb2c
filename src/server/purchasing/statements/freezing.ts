import type { Services } from '@server/core/context';
import { exclusively } from '@server/core/db/meta';
import { batches } from '@server/core/db/rows';
import type { Db, Tx } from '@server/core/db/schema';
import type { StoredMonth } from '@server/plant/closing';
import { monthCalendarOf } from '@server/plant/months';
import { loadSettings } from '@server/system/settings/cache';
import { linesOf } from './lines';

/** Each month is stored before the next is read, which takes over what it carried. */
export async function freezeStatements(tx: Tx, months: readonly StoredMonth[]) {
  const calendar = await monthCalendarOf({ db: tx, settings: await loadSettings(tx) });
  for (const { id: monthId, beginAt } of months) {
    const lines = await linesOf({ db: tx, calendar }, calendar.at(beginAt));
    for (const some of batches(lines))
      await tx
        .insertInto('statementLine')
        .values(some.map(({ line, status }) => ({ ...line, monthId, status })))
        .execute();
    await tx.insertInto('statementMonth').values({ monthId }).execute();
  }
}

/** The decisions stay, those made after the closing too. */
export async function thawStatements(tx: Tx, monthId: number) {
  for (const table of ['statementLine', 'statementMonth'] as const)
    await tx.deleteFrom(table).where('monthId', '=', monthId).execute();
}

const closedWithoutStatements = (db: Db) =>
  db
    .selectFrom('month')
    .select(['id', 'beginAt', 'endAt'])
    .where('closedAt', 'is not', null)
    .where('id', 'not in', db.selectFrom('statementMonth').select('monthId'))
    .orderBy('endAt')
    .execute();

/** For months that were closed before the program kept suppliers' statements. */
export async function freezeEarlierStatements({ database }: Services) {
  if ((await closedWithoutStatements(database.reader)).length === 0) return;
  await exclusively(database, async (tx) => freezeStatements(tx, await closedWithoutStatements(tx)));
}

/** Outsourced work may have come back before the first tool was booked, and needs its month too. */
export async function earliestOutsourcing(db: Db) {
  const returns = db.selectFrom('dispatchReturn').select('returnedAt').where('voidedAt', 'is', null);
  return (await returns.orderBy('returnedAt').limit(1).executeTakeFirst())?.returnedAt;
}
