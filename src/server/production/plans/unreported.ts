// The times that the report form offers.
import { middleOf } from '@shared/production/plan-moves';
import { addDays, latestTurnOf, periodAt, productionDayAt, type Calendar } from '@shared/plant/production-day';
import { day, hour, minute } from '@shared/core/time';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';

type Plan = Pick<Row<'productionPlan'>, 'operatorId' | 'machineId' | 'startAt' | 'endAt'>;
type Times = Pick<Plan, 'startAt' | 'endAt'>;

/** A report made this soon after a change of shift is the outgoing shift's. */
const handover = 30 * minute;
const usualShift = 8 * hour;
/** Someone who has reported nothing for longer has had a day off, and may have changed shifts. */
const sameRota = 36 * hour;

const recentReports = ({ db, now }: Reading, calendar: Calendar, operatorId: number) =>
  db
    .selectFrom('outputReport')
    .select(['machineId', 'startAt', 'endAt'])
    .where('day', '>=', addDays(productionDayAt(calendar, now).day, -3))
    .where('operatorId', '=', operatorId)
    .where('endAt', '>', now - sameRota)
    .where('voidedAt', 'is', null)
    .orderBy('endAt')
    .orderBy('id')
    .execute();

/**
 * What is unreported of the person's own shift, which may be over: that of their last report, or else the one in which
 * their plan has just started. Failing both, of the shift that is running. `reports` are the plan's.
 */
export async function unreportedTimes(reading: Reading, calendar: Calendar, plan: Plan, reports: readonly Times[]) {
  const { actor, now } = reading;
  const personId = can(actor, 'production:output:onBehalf') ? plan.operatorId : actor.id;
  const own = await recentReports(reading, calendar, personId);
  const covered = [...reports, ...own.filter(({ machineId }) => machineId === plan.machineId)];
  const startIn = (from: number, until: number) =>
    Math.max(
      from,
      plan.startAt < now ? plan.startAt : 0,
      ...covered.filter((report) => middleOf(report) < until).map(({ endAt }) => endAt),
    );
  function turnOfShiftAt(instant: number) {
    const { shift } = productionDayAt(calendar, instant);
    return shift && latestTurnOf(shift, now - handover, periodAt(calendar, now).timeZone);
  }

  const last = own.at(-1);
  const justPlanned = personId === plan.operatorId && plan.startAt < now && plan.startAt > now - day;
  for (const instant of [...(last ? [middleOf(last)] : []), ...(justPlanned ? [plan.startAt] : [])]) {
    const turn = turnOfShiftAt(instant);
    if (!turn) continue;
    if (turn.until >= now) break;
    const from = startIn(turn.from, turn.until);
    if (from < turn.until - handover) return { unreportedFrom: from, unreportedUntil: turn.until };
  }
  const began = Math.max(turnOfShiftAt(now - handover)?.from ?? now - usualShift, now - day);
  return { unreportedFrom: Math.min(now, startIn(began, Infinity)), unreportedUntil: now };
}
