import { day, formatDate, formatTime, hour } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes } from '@shared/plant/downtime';
import { addDays } from '@shared/plant/production-day';
import { weekdayOf } from '@shared/plant/working-time';
import { found } from '@server/core/refusal';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

/** The order book's plans run day and night, and have ended by then. */
const plannedDays = 11;

/** The factory has worked around the clock so far. A holiday lies ahead, and the five-axis machine goes over to weekdays. */
export async function* keepCalendar(stage: Stage): Story {
  const { tx, now, settings } = stage.present;
  const { supervisor } = stage.accounts;
  yield hoursAgo(stage, 0);

  const afterPlans = formatDate(now + plannedDays * day, settings.timeZone);
  const monday = addDays(afterPlans, (8 - weekdayOf(afterPlans)) % 7);
  const days = (first: number, last = first) => ({ firstDay: addDays(monday, first), lastDay: addDays(monday, last) });
  const machineIds = stage.machineIds.milling.slice(-1);
  const byDay = await tx.selectFrom('shift').select('id').where('startTime', '<', '23:00').execute();
  const week = { weekdays: [1, 2, 3, 4, 5], shiftIds: byDay.map(({ id }) => id), appliesFrom: monday };
  await stage.call(supervisor, workCalendar.setWeek, { machineIds, ...week });
  await stage.call(supervisor, workCalendar.mark, { ...days(3, 4), kind: 'holiday', note: '园区停电检修' });
  await stage.call(supervisor, workCalendar.mark, { ...days(5), kind: 'working', note: '补停电两天' });
  const overtime = { startTime: '23:00', endTime: '02:00', note: '叶轮赶工' };
  await stage.call(supervisor, workCalendar.overtime, { ...days(1, 2), machineIds, ...overtime });

  /** On a machine that has no work in those hours. */
  async function stop(kind: 'breakdown' | 'planned', from: number, hours: number, reason: string) {
    const until = from + hours * hour;
    const busy = tx
      .selectFrom('productionPlan')
      .select('machineId')
      .where('startAt', '<', until)
      .where('endAt', '>', from);
    const free = await tx.selectFrom('machine').select('id').where('id', 'not in', busy).orderBy('id').execute();
    const times = { startAt: formatTime(from, settings.timeZone), endAt: formatTime(until, settings.timeZone) };
    await stage.call(supervisor, downtimes.add, { machineId: found(free[0]).id, kind, ...times, reason });
  }
  await stop('breakdown', daysAgo(stage, 20, 9), 5.5, '刀库卡刀，更换机械手');
  await stop('planned', daysAgo(stage, -6, 8), 8, '季度保养');
}
