import { day } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { workingTimeOf } from '@shared/plant/working-time';
import type { Reading } from '@server/core/context';
import { calendarOf } from './calendar';
import { downUntil } from './down-machines';

export interface WorkCalendar {
  /** The working time inside `span`: sorted, merged and clipped. Downtime is not taken out. Null is the factory. */
  workingSpans(machineId: number | null, span: Span): Span[];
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
  return { workingSpans: workingTimeOf(await calendarOf(reading)), downtimes };
}
