// Pieces or money for a person or a team, in a shift, a day, a week or a month.
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import { day, hour } from '@shared/core/time';
import {
  addDays,
  latestTurnOf,
  periodAt,
  productionDay,
  productionDayAt,
  type Calendar,
  type Span,
} from '@shared/plant/production-day';
import { weekdayOf } from '@shared/plant/working-time';
import type { LimitPeriod } from '@shared/tooling/limits';
import type { Reading, Settings } from '@server/core/context';
import { calendarOf } from '@server/plant/calendar';
import { shiftMonth } from '@server/plant/months';
import { drawnAt, drawnPieces, isDrawn, isOfProduct, type Coverage, type Judged } from './coverage';
import { yuan } from './sentence';
import type { Terms } from './tables';

/** A shift lasts until the next begins, so that no take falls between two. Without shifts it is the day. */
export function spanOf(calendar: Calendar, period: LimitPeriod | null, at: number): Span {
  const { shifts, timeZone } = periodAt(calendar, at);
  if (period === 'shift' && shifts.length > 0) {
    const starts = shifts.map((shift) => latestTurnOf(shift, at, timeZone).from);
    // Two hours more than a day reach the next turn also when the clocks go back.
    const next = shifts.map((shift, index) => latestTurnOf(shift, (starts[index] ?? at) + day + 2 * hour, timeZone));
    return { from: Math.max(...starts), until: Math.min(...next.map(({ from }) => from)) };
  }
  const today = productionDayAt(calendar, at);
  const between = (first: string, next: string) => ({
    from: productionDay(calendar, first).from,
    until: productionDay(calendar, next).from,
  });
  const [monday, month] = [addDays(today.day, 1 - weekdayOf(today.day)), today.day.slice(0, 7)];
  if (period === 'week') return between(monday, addDays(monday, 7));
  return period === 'month' ? between(`${month}-01`, `${shiftMonth(month, 1)}-01`) : today;
}

/** Working a span out costs a good part of a take. It is cached with the settings, which are read again every minute. */
const latestSpans = new WeakMap<Settings, Map<LimitPeriod | null, Span>>();

async function spanAt(reading: Reading, period: LimitPeriod | null, at: number) {
  const spans = latestSpans.get(reading.settings) ?? new Map<LimitPeriod | null, Span>();
  const latest = spans.get(period);
  if (latest && latest.from <= at && at < latest.until) return latest;
  const span = spanOf(await calendarOf(reading), period, at);
  latestSpans.set(reading.settings, spans.set(period, span));
  return span;
}

export const amountOf = ({ measure, pieces, money }: Terms) => (measure === 'money' ? money : pieces) ?? 0;

/** The products whose takes add up with this one's. */
function sameProducts({ measure, productId }: Terms, { categoryIds }: Coverage, id: number) {
  if (productId || measure === 'piecesEach') return sql`and ${isOfProduct(id)}`;
  if (!categoryIds) return sql``;
  return sql`and exists (select 1 from product as own join product on product.id = coalesce(own."mergedIntoId", own.id)
    where own.id = movement."productId" and product."categoryId" in (${sql.join(categoryIds)}))`;
}

export async function beyondPeriod(reading: Reading, rule: Terms, coverage: Coverage, take: Judged) {
  const inMoney = rule.measure === 'money';
  const own = inMoney ? take.charge : take.quantity;
  if (own === 0) return undefined;
  const { from, until } = await spanAt(reading, rule.period, take.at);
  const whose =
    rule.together && coverage.orgIds
      ? sql`movement."orgId" in (${sql.join(coverage.orgIds)})`
      : sql`movement."holderId" = ${take.person.id}`;
  const { rows } = await sql<{ drawn: number | null }>`
    select sum(${inMoney ? sql`movement.charge` : drawnPieces}) as drawn from movement
    where ${whose} and movement."occurredAt" >= ${from} and ${isDrawn} and movement.id not in (${sql.join(take.movementIds)})
      ${sameProducts(rule, coverage, take.product.id)} and ${drawnAt} between ${from} and ${until - 1}`.execute(
    reading.db,
  );
  const [total, allowed] = [(rows[0]?.drawn ?? 0) + own, amountOf(rule)];
  if (total <= allowed) return undefined;
  const during = { key: `limit.figures.during.${rule.period ?? 'day'}` } as const;
  return (
    inMoney
      ? { key: 'limit.figures.money', params: { total: yuan(total), allowed: yuan(allowed), during } }
      : { key: 'limit.figures.pieces', params: { total, allowed, during } }
  ) satisfies Message;
}
