import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { months } from '@shared/plant/months';
import type { Work } from '@server/core/context';
import { locksRows } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { loadSettings } from '@server/system/settings/cache';
import type { Month } from '../months';
import { booksOf } from '@server/stock/months/books';
import { dropFigures, storeFigures } from '@server/stock/months/store-figures';

/**
 * Every booking holds its product's lock, so this waits for those under way and holds up the next. Locking the table
 * also covers a product that is added meanwhile. Reading goes on.
 */
async function lockBooks(work: Work) {
  if (locksRows(work.tx)) await sql`lock table product in exclusive mode`.execute(work.tx);
  // The time zone may have changed while this waited.
  return booksOf({ ...work, settings: await loadSettings(work.tx) });
}

const withStoredBounds = async (tx: Tx, { id, ...month }: Month) => ({
  ...month,
  id: id ?? (await tx.insertInto('month').values(month).returning('id').executeTakeFirstOrThrow()).id,
});

async function close(work: Work, closing: readonly Month[]) {
  const { tx, actor, now } = work;
  const closedBy = actor.kind === 'user' ? actor.name : '';
  const stored = [];
  for (const month of closing) stored.push(await withStoredBounds(tx, month));
  await storeFigures(tx, stored);
  for (const { id } of stored) {
    await tx.updateTable('month').set({ closedAt: now, closedBy, heldOpen: 0 }).where('id', '=', id).execute();
    await tx.insertInto('monthEvent').values({ monthId: id, action: 'closed', actorName: closedBy, at: now }).execute();
  }
  work.changed('month');
}

function requireWholeFactory({ scope }: Work) {
  if (!scope.isEverything) throw new Refusal('month.error.wholeFactory', {}, { code: 403 });
}

export async function closeMonth(work: Work, { month: name }: Parsed<typeof months.close>) {
  requireWholeFactory(work);
  const { calendar, months: all, open, isNext } = await lockBooks(work);
  const month = calendar.named(name);
  if (month.closedAt !== null) throw new Refusal('month.error.alreadyClosed', { month: name });
  if (month.endAt > work.now) throw new Refusal('month.error.notEnded', { month: name });
  const first = all[0]?.name ?? name;
  if (name < first) throw new Refusal('month.error.notInBooks', { first });
  if (!isNext(month)) throw new Refusal('month.error.earlierOpen', { month: open[0]?.name ?? name });
  await close(
    work,
    open.filter((one) => one.name <= name),
  );
}

/** Closes the months whose day has come, and resolves to their names. */
export async function closeDueMonths(work: Work) {
  const dueIn = ({ open, dueAt }: Awaited<ReturnType<typeof booksOf>>) =>
    open.filter((month) => (dueAt(month) ?? Infinity) <= work.now);
  // Nearly every run finds nothing, and should not hold up the counter.
  if (dueIn(await booksOf(work)).length === 0) return [];
  const due = dueIn(await lockBooks(work));
  await close(work, due);
  return due.map(({ name }) => name);
}

/** What was booked in a later month while it was closed stays there. */
export async function reopenMonth(work: Work, { month, reason }: Parsed<typeof months.reopen>) {
  const { tx, actor, now } = work;
  requireWholeFactory(work);
  const { calendar } = await lockBooks(work);
  const { lastClosed } = calendar;
  if (!lastClosed || calendar.named(month).closedAt === null) throw new Refusal('month.error.notClosed', { month });
  if (month !== lastClosed.name) throw new Refusal('month.error.notLatest', { month: lastClosed.name });
  await dropFigures(tx, lastClosed.id);
  await tx
    .updateTable('month')
    .set({ closedAt: null, closedBy: '', heldOpen: 1 })
    .where('id', '=', lastClosed.id)
    .execute();
  const event = { monthId: lastClosed.id, action: 'reopened', actorName: actor.name, reason, at: now } as const;
  await tx.insertInto('monthEvent').values(event).execute();
  work.changed('month');
}

/** Call it before the time zone changes. Every month that has ended keeps the bounds that it had. */
export async function fixEndedMonths(work: Work) {
  const { open } = await lockBooks(work);
  for (const month of open) if (month.endAt <= work.now) await withStoredBounds(work.tx, month);
}

/** For books that were kept by a wrong clock: removes the months that end after `time`, with their stored figures. */
export async function forgetMonthsAfter(work: Work, time: number) {
  await lockBooks(work);
  await work.tx.deleteFrom('month').where('endAt', '>', time).execute();
  work.changed('month');
}
