import { day, formatDate } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { workingTimeOf, type WorkRules } from '@shared/plant/working-time';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { calendarOf } from './calendar';
import { downUntil } from './down-machines';

const numbersIn = (list: string | null) => list?.split(',').map(Number) ?? null;

export async function weeksOf(db: Db) {
  const rows = await db.selectFrom('workWeek').selectAll().orderBy('firstDay').orderBy('id').execute();
  return rows.map(({ id, machineId, firstDay, weekdays, shiftIds }) => ({
    id,
    machineId,
    firstDay,
    weekdays: numbersIn(weekdays),
    shiftIds: numbersIn(shiftIds),
  }));
}

/** Machines are mostly given their rules together, and then their days need working out only once. */
function alikeMachines(rules: readonly { id: number; machineId: number | null }[]) {
  const own = rules.filter(({ machineId }) => machineId !== null);
  const byMachine = [...Map.groupBy(own, ({ machineId }) => machineId)];
  const alike = Map.groupBy(byMachine, ([, its]) =>
    JSON.stringify(its, (key, value: unknown) => (key === 'id' || key === 'machineId' ? undefined : value)),
  );
  return new Map([...alike.values()].flatMap((group) => group.map(([id]) => [id, group[0]?.[0] ?? id] as const)));
}

/** All that decides the working time from the instant `since` on. */
export async function workRulesOf(reading: Pick<Reading, 'db' | 'settings'>, since: number) {
  const { db } = reading;
  const weeks = await weeksOf(db);
  const entries = await db
    .selectFrom('calendarDay')
    .selectAll()
    .where('day', '>=', formatDate(since - 3 * day, 'UTC'))
    .orderBy('startTime')
    .orderBy('id')
    .execute();
  return {
    calendar: await calendarOf(reading),
    weeks,
    entries: Map.groupBy(entries, (entry) => entry.day),
    sameAs: alikeMachines([...weeks, ...entries]),
  } satisfies WorkRules;
}

export interface WorkCalendar {
  /**
   * The working time inside `span`: sorted, merged and clipped. Downtime is not taken out. Null is the factory. Holidays
   * and overtime are known for the past year and all of the future.
   */
  workingSpans: (machineId: number | null, span: Span) => Span[];
  /** Those of the last 60 days and all future ones, by their start. */
  downtimes: { id: number; machineId: number; from: number; until: number; reason: string }[];
}

export async function workCalendarOf(reading: Pick<Reading, 'db' | 'settings' | 'now'>): Promise<WorkCalendar> {
  const { db, now } = reading;
  const downtimes = await db
    .selectFrom('downtime')
    .select(['id', 'machineId', 'startAt as from', downUntil(now).as('until'), 'reason'])
    .where(downUntil(now), '>', now - 60 * day)
    .orderBy('startAt')
    .orderBy('id')
    .execute();
  return { workingSpans: workingTimeOf(await workRulesOf(reading, now - 366 * day)), downtimes };
}
