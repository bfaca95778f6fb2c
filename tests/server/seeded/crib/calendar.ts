// The factory's calendar, worked out without the program's own time functions.
import { day, hour } from '@shared/core/time';
import type { Random } from '../random';

const offset = 8 * hour;

export const wallTime = (instant: number) => new Date(instant + offset).toISOString().slice(0, 19).replace('T', ' ');
export const monthOf = (instant: number) => wallTime(instant).slice(0, 7);

export function startOfNextMonth(instant: number) {
  const wall = new Date(instant + offset);
  return Date.UTC(wall.getUTCFullYear(), wall.getUTCMonth() + 1) - offset;
}

/** When the next step happens: mostly soon, sometimes days later, and now and then in a month's last seconds. */
export function later(random: Random, now: number) {
  const monthEnd = startOfNextMonth(now);
  if (monthEnd - now <= 3000) return now + 1000;
  if (random.chance(0.008)) return monthEnd - 3000;
  if (random.chance(0.015)) return now + random.between(1, 9) * day;
  return now + 1000 * random.pick([0, 1, random.between(2, 900)]);
}
