import { day, hour, startOfDay } from '@shared/core/time';
import type { Work } from '@server/core/context';
import type { Random } from '../random';
import type { Cabinets } from './cabinets';
import type { People } from './people';
import type { Places } from './places';
import type { Story, Timeline } from './timeline';

export const historyDays = 90;

export interface DemoJob {
  stepId: number;
  machineId: number;
}

/** The inserts of one kind that lie at a machine. */
export interface Supply {
  lastsUntil: () => number;
  /** Takes so many more, or as near to that as whole sets come. */
  draw: (pieces: number) => Story;
}

/** Everything that the demo's stories are played with. */
export interface Stage extends People, Places, Cabinets, Timeline {
  random: Random;
  /** What each machine is working on. */
  jobsOnMachines: Map<number, DemoJob>;
  /** Of the jobs that run, or soon will. */
  supplies: Set<Supply>;
  /** The share of a life that is left in each tool that came back still good, by its code. */
  lifeLeft: Map<string, number>;
  /** The transaction, and the moment at which the demo is made. */
  present: Work;
}

/** An hour of the factory's day, some days ago. */
export const daysAgo = ({ present }: Stage, days: number, atHour: number) =>
  startOfDay(present.now, present.settings.timeZone) - days * day + atHour * hour;

/** For what must still be waiting, whatever the time of day. */
export const hoursAgo = ({ present }: Stage, hours: number) => present.now - hours * hour;

/** The days of a chore that comes round regularly, the earliest first. */
export const everyFewDays = (interval: number, last: number) =>
  Array.from({ length: Math.ceil((historyDays - last) / interval) }, (_, round) => last + round * interval).reverse();
