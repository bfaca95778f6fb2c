import type { Priority } from '@shared/production/flow';
import type { PartKey } from './parts';

/** Days count from the present production day, which is 0. */
export interface Job {
  part: PartKey;
  /** Of the first operation. Each further one starts a day later, on the pieces passed on so far. */
  start: number;
  /** How long each operation runs. */
  days: number;
  /** By default two days after the work ends. */
  due?: number;
  priority?: Priority;
  /** The share of the planned pace that is reached. */
  pace?: number;
  /** Where it leaves the usual path. */
  stop?: 'waiting' | 'sentBack' | 'withdrawn' | 'toPlan' | 'cancelled' | 'paused';
  mishap?: 'typo' | 'corrected' | 'short' | 'rework' | 'held' | 'squeezedIn';
}

/** The first gets the first milling machine, which is the `operator` account's. */
const runningNow: Job[] = [
  { part: 'motorPlate', start: -2, days: 5, priority: 'high' },
  { part: 'valveBlock', start: -3, days: 6, due: 4, priority: 'urgent', mishap: 'rework' },
  { part: 'driveShaft', start: -4, days: 6, mishap: 'typo' },
  { part: 'cylinderCap', start: -3, days: 5, due: -1, pace: 0.85, mishap: 'corrected' },
  { part: 'fitting', start: -3, days: 7 },
];

const troubled: Job[] = [
  { part: 'jointHousing', start: -8, days: 4, due: -2, priority: 'urgent', pace: 0.75 },
  { part: 'pistonRod', start: -9, days: 5, due: -1, stop: 'paused' },
  { part: 'flange', start: -7, days: 3, due: 1, mishap: 'held' },
  { part: 'gripper', start: -3, days: 3, due: 0, mishap: 'short' },
  { part: 'gland', start: -1, days: 2, stop: 'cancelled' },
];

const ahead: Job[] = [
  { part: 'gripper', start: 1, days: 1, due: 2, priority: 'urgent', mishap: 'squeezedIn' },
  { part: 'gearCase', start: 2, days: 4, priority: 'high' },
  { part: 'pumpShaft', start: 3, days: 4 },
  { part: 'bearingSeat', start: 4, days: 4 },
  { part: 'bushing', start: 5, days: 4 },
  { part: 'impeller', start: 2, days: 3, priority: 'urgent', stop: 'toPlan' },
  { part: 'valveBlock', start: 8, days: 5, stop: 'toPlan' },
  { part: 'flange', start: 10, days: 4, stop: 'toPlan' },
  { part: 'jointHousing', start: 6, days: 3, priority: 'high', stop: 'waiting' },
  { part: 'pistonRod', start: 12, days: 6, stop: 'waiting' },
  { part: 'gland', start: 14, days: 4, stop: 'waiting' },
  { part: 'gearCase', start: 13, days: 3, stop: 'sentBack' },
  { part: 'bushing', start: 9, days: 2, stop: 'withdrawn' },
];

// prettier-ignore
const delivered: PartKey[] = [
  'bushing', 'valveBlock', 'flange', 'gripper', 'pumpShaft', 'fitting', 'gearCase', 'motorPlate', 'pistonRod',
  'gland', 'impeller', 'driveShaft', 'fitting', 'bearingSeat', 'gripper', 'motorPlate', 'gripper', 'motorPlate',
];

/** Most were on time. */
const past = delivered.map((part, index): Job => {
  const start = -30 + Math.round(index * 1.4);
  return { part, start, days: 3, ...(index % 7 === 4 && { due: start + 3, priority: 'high' }) };
});

export const orderBook = [...runningNow, ...troubled, ...ahead, ...past];
