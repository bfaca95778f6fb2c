import { sql } from 'kysely';
import { dateFormat, formatDate, instantOf, minute, wallClock } from '@shared/core/time';
import { mergesToday, type Merges } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { checkedRange } from '@server/core/lists/filters';
import { Refusal } from '@server/core/refusal';
import type { Month, MonthCalendar } from '@server/plant/months';
import { countsInBooks, notVoided, postedIn, visibleMovements } from '../ledger/movements';

/** `[begin, end)`. */
export interface Period {
  begin: number;
  end: number;
}

/** Six months at most. It ends with today unless told, and begins with the month in which it ends. */
export function periodOf(reading: Reading, query: Record<string, unknown>): Period {
  const { timeZone } = reading.settings;
  const asked = query as { beginTime?: number; endTime?: number };
  const end = asked.endTime ?? instantOf(wallClock(reading.now, timeZone).startOf('day').add(1, 'day'), timeZone);
  const begin = asked.beginTime ?? instantOf(wallClock(end - 1, timeZone).startOf('month'), timeZone);
  if (end <= begin) throw new Refusal('common.error.rangeBackwards', {}, { field: 'endTime' });
  checkedRange(true, { beginTime: begin, endTime: end }, reading);
  return { begin, end };
}

/** The factory's days that a period touches. */
export function daysOf({ begin, end }: Period, timeZone: string): string[] {
  const first = wallClock(begin, timeZone).startOf('day');
  const length = wallClock(end - 1, timeZone).diff(first, 'day') + 1;
  return Array.from({ length }, (_, index) => first.add(index, 'day').format(dateFormat));
}

const quarterHour = 15 * minute;

/** The databases know no zone alike. Every zone's midnight is on a quarter of an hour, so they group by those. */
export const quarterOf = (column: string) => sql<number>`${sql.ref(column)} / ${sql.lit(quarterHour)}`;
export const dayOfQuarter = (quarter: number, timeZone: string) => formatDate(quarter * quarterHour, timeZone);

/** A period's movements within the caller's scope, without the voided pairs. */
export const movementsIn = (reading: Reading, { begin, end }: Period) =>
  visibleMovements(reading).where('occurredAt', '>=', begin).where('occurredAt', '<', end).where(notVoided);

/** A typed period with the bounds and the zone of the months that it falls in. */
export const inMonthBounds = ({ asTyped }: MonthCalendar, { begin, end }: Period): Period => ({
  begin: asTyped(begin),
  end: asTyped(end),
});

/** The movements within the caller's scope that count in a period's money. */
export const postingsIn = (reading: Reading, period: Period) =>
  visibleMovements(reading).where(postedIn(period)).where(countsInBooks);

/** The merges that a month's figures follow: those that it was closed with, or else today's. */
export const mergesIn = (month: Month | undefined): Merges =>
  month?.closedAt == null
    ? mergesToday
    : sql`(select "productId", "intoId" from "monthMerge" where "monthId" = ${sql.lit(month.id)})`;
