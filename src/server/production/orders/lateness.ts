import { day, formatDate } from '@shared/time';
import type { Moment } from '@server/core/context';

/** Whole days of the factory's calendar from the due date to `at`. The due date itself is not late. */
export const daysPast = (dueDate: string, at: number, { settings }: Moment) =>
  Math.max(0, (Date.parse(formatDate(at, settings.timeZone)) - Date.parse(dueDate)) / day);
