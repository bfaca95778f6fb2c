import { day, formatDate } from '@shared/time';
import type { Moment } from '@server/core/context';

/** Whole days of the factory's calendar from `at` to the due date. Negative once that has passed. */
export const daysUntil = (dueDate: string, at: number, { settings }: Moment) =>
  (Date.parse(dueDate) - Date.parse(formatDate(at, settings.timeZone))) / day;

/** The due date itself is not late. */
export const daysPast = (dueDate: string, at: number, moment: Moment) => Math.max(0, -daysUntil(dueDate, at, moment));
