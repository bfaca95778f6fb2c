// Yield and lateness, for everything that shows them. The figures that lists sort and filter by are SQL, and stand in
// the server's `production/figures.ts`.
import { percent } from '../core/percent';
import { day } from '../core/time';

/** `good` and `scrap` as reported at any operation, and `rejected` of those good pieces at inspection. */
interface Worked {
  good?: number;
  scrap?: number;
  rejected?: number;
}

/** Of the pieces worked, the percentage that was scrapped neither at the machine nor at inspection. Null if none were. */
export const yieldOf = ({ good = 0, scrap = 0, rejected = 0 }: Worked) =>
  good + scrap > 0 ? percent(good - rejected, good + scrap, 1) : null;

/** Whole days between two of the factory's dates. Negative once the due date has passed. */
export const daysUntil = (dueDate: string, today: string) => (Date.parse(dueDate) - Date.parse(today)) / day;

/** The due date itself is not late. */
export const daysLate = (dueDate: string, today: string) => Math.max(0, -daysUntil(dueDate, today));
