// An order's figures, for every list, board, wall and export. Each reads the query's `productionOrder`.
// Yield and the days to a due date are in the shared `production/figures.ts`, and a plan's figures in `plan-done.ts`.
import { sql, type SqlBool } from 'kysely';
import { dueSoonDays } from '@shared/production/flow';
import { addDays } from '@shared/plant/production-day';
import { formatDate } from '@shared/core/time';
import type { RequestContext } from '@server/core/context';
import { orderIsOpen } from './order-access';

type Present = Pick<RequestContext, 'now' | 'settings'>;

export const todayOf = ({ now, settings }: Present) => formatDate(now, settings.timeZone);

/** The last operation's good pieces, less those scrapped at inspection. */
export const goodParts = sql<number>`("productionOrder".reported - "productionOrder".rejected)`;

/** Good parts as a percentage of the quantity ordered. It is rounded down, so 100 means that none is missing. */
export const progress = sql<number>`case when ${goodParts} >= "productionOrder".quantity then 100
  else 100 * ${goodParts} / "productionOrder".quantity end`;

export const isLate = (present: Present) =>
  sql<SqlBool>`(${orderIsOpen()} and "productionOrder"."dueDate" < ${todayOf(present)})`;

export function isDueSoon(present: Present) {
  const today = todayOf(present);
  return sql<SqlBool>`(${orderIsOpen()} and "productionOrder"."dueDate" between ${today} and ${addDays(today, dueSoonDays)})`;
}
