// The months that the books cover, and whose turn it is.
import { instantOf } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { calendarOf, firstDayOf, foundedAt, type Calendar, type Month } from '@server/plant/months';
import { countsInBooks } from '../ledger/postings';

/** The month that a request names, or else this one. */
export function askedMonth(calendar: Calendar, now: number, name: unknown): Month {
  const month = typeof name === 'string' ? calendar.named(name) : calendar.at(now);
  if (month.beginAt > now && month.closedAt === null)
    throw new Refusal('statement.error.future', {}, { field: 'month' });
  return month;
}

/** Until a month is closed, the books grow backwards with whatever is dated earlier. */
async function beginningOf({ db }: Reading, { first, lastClosed }: Calendar, founded: number) {
  if (first && lastClosed) return first.beginAt;
  const earliest = await db
    .selectFrom('movement')
    .select('occurredAt')
    .where('postedAt', 'is', null)
    .where(countsInBooks)
    .orderBy('occurredAt')
    .limit(1)
    .executeTakeFirst();
  return Math.min(founded, earliest?.occurredAt ?? founded, first?.beginAt ?? founded);
}

export async function booksOf(reading: Reading) {
  const { db, now, settings } = reading;
  const calendar = await calendarOf(reading);
  const founded = await foundedAt(db, now);
  const founding = calendar.at(founded);
  const begin = await beginningOf(reading, calendar, founded);
  const months = calendar.between(begin, Math.max(now + 1, calendar.lastClosed?.endAt ?? 0));
  const open = months.filter(({ closedAt }) => closedAt === null);
  const reopened = open.find(({ heldOpen }) => heldOpen);

  /** Opening balances are entered over the first weeks, so the months before the founding wait for that one. */
  function dueAt(month: Month) {
    if (!open.some(({ name }) => name === month.name) || (reopened && month.name >= reopened.name)) return null;
    const { name, endAt } = month.name < founding.name ? founding : month;
    const closingDay = firstDayOf(name).add(1, 'month').date(settings.closingDay);
    return Math.max(endAt, instantOf(closingDay, settings.timeZone));
  }

  /** Months close in order. The founding month takes those before it along, unless one of them was reopened. */
  const isNext = ({ name }: Month) =>
    name === open[0]?.name || (name === founding.name && founding.closedAt === null && !reopened);

  return { calendar, months, open, dueAt, isNext };
}

export type Books = Awaited<ReturnType<typeof booksOf>>;
