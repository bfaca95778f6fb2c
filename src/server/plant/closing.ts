import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { months } from '@shared/plant/months';
import { jobActor } from '@server/core/auth/actor';
import type { Work, Services } from '@server/core/context';
import { insertRow, locksRows } from '@server/core/db/rows';
import type { Tx, Row } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import type { TimeMap } from '@server/system/clock/time-map';
import type { Task } from '@server/system/declarations';
import { loadSettings } from '@server/system/settings/cache';
import { booksOf, type Month, type Books } from './months';

export type StoredMonth = Pick<Row<'month'>, 'id' | 'beginAt' | 'endAt'>;

declare module '@server/core/module' {
  interface Hooks {
    /** Stores a module's figures for consecutive months that are closing. No booking is under way. */
    storeMonths: (tx: Tx, months: readonly StoredMonth[]) => Promise<void>;
    /** Drops them for a month that is open again. */
    dropMonth: (tx: Tx, monthId: number) => Promise<void>;
  }
}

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
  id: id ?? (await insertRow(tx, 'month', month)),
});

async function close(work: Work, closing: readonly Month[]) {
  const { tx, actor, now } = work;
  const closedBy = actor.kind === 'user' ? actor.name : '';
  const stored = [];
  for (const month of closing) stored.push(await withStoredBounds(tx, month));
  for (const hook of hooksOf(work, 'storeMonths')) await hook(tx, stored);
  for (const { id } of stored) {
    await tx.updateTable('month').set({ closedAt: now, closedBy, heldOpen: 0 }).where('id', '=', id).execute();
    await tx.insertInto('monthEvent').values({ monthId: id, action: 'closed', actorName: closedBy, at: now }).execute();
  }
  work.changed('month');
}

async function reopen(work: Work, id: number, heldOpen: number) {
  for (const hook of hooksOf(work, 'dropMonth')) await hook(work.tx, id);
  await work.tx.updateTable('month').set({ closedAt: null, closedBy: '', heldOpen }).where('id', '=', id).execute();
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
  const dueIn = ({ open, dueAt }: Books) => open.filter((month) => (dueAt(month) ?? Infinity) <= work.now);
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
  await reopen(work, lastClosed.id, 1);
  const event = { monthId: lastClosed.id, action: 'reopened', actorName: actor.name, reason, at: now } as const;
  await tx.insertInto('monthEvent').values(event).execute();
  work.changed('month');
}

/** Call it before the time zone changes. Every month that has ended keeps the bounds that it had. */
export async function storeEndedMonths(work: Work) {
  const { open } = await lockBooks(work);
  for (const month of open) if (month.endAt <= work.now) await withStoredBounds(work.tx, month);
}

/** For books that were kept by a wrong clock: removes the months that end after `time`, with their stored figures. */
export async function forgetMonthsAfter(work: Work, time: number) {
  await lockBooks(work);
  await work.tx.deleteFrom('month').where('endAt', '>', time).execute();
  work.changed('month');
}

/**
 * After a wrong clock: months that have not ended are forgotten, and those that only the wrong date closed are open again.
 * One that a person closed after its true end may have been printed, and stays closed.
 */
export async function redateMonths(work: Work, { trueTime }: TimeMap) {
  const { tx, now } = work;
  await forgetMonthsAfter(work, now);
  const stored = await tx.selectFrom('month').selectAll().orderBy('endAt').execute();
  const lastKept = stored.findLastIndex(
    ({ closedAt, closedBy, endAt }) =>
      closedAt !== null && (closedAt <= now || (closedBy !== '' && trueTime(closedAt) >= endAt)),
  );
  for (const { id, closedAt, heldOpen } of stored.slice(lastKept + 1))
    if (closedAt !== null) await reopen(work, id, heldOpen);
}

const closeDue = (services: Services) => transact(services, { actor: jobActor('closeMonths') }, closeDueMonths);

export const closeMonths: Task['run'] = async ({ services }) => {
  const closed = await closeDue(services);
  const month = closed.at(-1);
  return month
    ? { key: 'job.result.monthsClosed', params: { closed: closed.length, month } }
    : { key: 'job.result.noMonthDue' };
};

/** A factory that has never closed a month closes what is due before it serves, so an upgrade keeps its figures. */
export async function closeEarlierMonths(services: Services) {
  const db = services.database.reader;
  // The server must start all the same. The job closes them once the clock is settled.
  if ((await services.clockGuard.read(db)).trouble) return;
  const hasClosed = await db.selectFrom('monthEvent').select('id').limit(1).executeTakeFirst();
  const job = db.selectFrom('job').select('id').where('task', '=', 'closeMonths').where('enabled', '=', 1);
  if (!hasClosed && (await job.executeTakeFirst())) await closeDue(services);
}
