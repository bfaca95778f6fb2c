// Production's figures, for every list, board, wall and export. An order's read the query's `productionOrder`.
// Yield and the days to a due date are in the shared `production/figures.ts`, a plan's figures in `plan-done.ts`, and
// whether an order will be late in `orders/outlook.ts`.
import { sql, type Expression, type SqlBool } from 'kysely';
import { formatDate } from '@shared/core/time';
import { addDays } from '@shared/plant/production-day';
import { dueSoonDays } from '@shared/production/flow';
import type { RequestContext } from '@server/core/context';
import { orderIsOpen } from './order-access';

type Today = Pick<RequestContext, 'now' | 'settings'>;

export const todayOf = ({ now, settings }: Today) => formatDate(now, settings.timeZone);

/** The last operation's good pieces, less those scrapped at inspection. */
export const goodParts = sql<number>`("productionOrder".reported - "productionOrder".rejected)`;

/** Good parts as a percentage of the quantity ordered. It is rounded down, so 100 means that none is missing. */
export const progress = sql<number>`case when ${goodParts} >= "productionOrder".quantity then 100
  else 100 * ${goodParts} / "productionOrder".quantity end`;

export const isLate = (present: Today) =>
  sql<SqlBool>`(${orderIsOpen()} and "productionOrder"."dueDate" < ${todayOf(present)})`;

export function isDueSoon(present: Today) {
  const today = todayOf(present);
  return sql<SqlBool>`(${orderIsOpen()} and "productionOrder"."dueDate" between ${today} and ${addDays(today, dueSoonDays)})`;
}

export const total = (amount: Expression<unknown>) => sql<number>`coalesce(sum(${amount}), 0)`;

/** What `yieldOf` is worked out from, over the query's `report` and its `lot`. */
export const workedTotals = [
  total(sql`report.good`).as('good'),
  total(sql`report.scrap`).as('scrap'),
  total(sql`report.rejected + coalesce(lot.rejected, 0)`).as('rejected'),
] as const;

/** The good pieces of last operations, over the query's `report`. */
export const finishedPieces = total(sql`report.good * report."isFinal"`);

/** The pieces of a lot or an order that passed inspection and are not yet in the store. */
export const toStock = (table: 'lot' | 'productionOrder') =>
  sql<number>`(${sql.table(table)}.accepted - ${sql.table(table)}.stocked)`;
