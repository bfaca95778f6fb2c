import { day, formatDate, formatTime, hour } from '@shared/core/time';
import { productionDayAt } from '@shared/plant/production-day';
import { found } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { seededRandom } from '../../random';
import type { Workshop } from '../catalogue';
import type { Stage } from '../stage';
import type { Job } from './order-book';

/** The stage with what production adds to it: its calendar, and which machine is taken on which days. */
export async function productionStage(stage: Stage) {
  const { now, settings } = stage.present;
  const { timeZone } = settings;
  const today = productionDayAt(await calendarOf(stage.present), now).from;
  const random = seededRandom(11);
  const taken: { machineId: number; from: number; until: number }[] = [];

  /** A machine that is free on these days, with its machinists. */
  function reserve(job: Job, workshop: Workshop, from: number) {
    const [machineIds, until] = [stage.machineIds[workshop], from + job.days];
    const free = machineIds.filter(
      (id) => !taken.some((other) => other.machineId === id && other.from < until && other.until > from),
    );
    const machineId = found(job.mishap === 'squeezedIn' ? machineIds[1] : until > 0 ? free[0] : random.pick(free));
    taken.push({ machineId, from, until });
    const crew = stage.operators[workshop].filter((_, index) => machineIds[index % machineIds.length] === machineId);
    return { machineId, crew, from, until };
  }

  return {
    ...stage,
    random,
    reserve,
    /** So many hours into a production day. */
    at: (days: number, hours = 0) => today + days * day + hours * hour,
    time: (instant: number) => formatTime(instant, timeZone),
    date: (instant: number) => formatDate(instant, timeZone),
    /** A number such as others put on their papers. */
    paper: (prefix: string, serial: number) =>
      `${prefix}${formatDate(stage.now(), timeZone).replaceAll('-', '').slice(2)}-${String(serial).padStart(2, '0')}`,
  };
}

export type ProductionStage = Awaited<ReturnType<typeof productionStage>>;
export type Reservation = ReturnType<ProductionStage['reserve']>;
