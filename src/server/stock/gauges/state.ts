// Whether a gauge may be lent. Its due date is the last day on which it may.
import { sql, type SqlBool } from 'kysely';
import { day, formatDate } from '@shared/core/time';
import { barredStates, type CalibrationState } from '@shared/stock/calibration';
import { toolStatuses } from '@shared/stock/tool-flow';
import { productLabel } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { toolsWithPlace } from '../ledger/piles';

type Clock = Pick<Reading, 'now' | 'settings'>;

export const todayOf = ({ now, settings }: Clock) => formatDate(now, settings.timeZone);

const isFailed = sql<SqlBool>`(tool."calibratedOn" is not null and tool."calibrationDueOn" is null)`;
const isOverdue = (clock: Clock) => sql<SqlBool>`tool."calibrationDueOn" < ${todayOf(clock)}`;

/** For a query that has `tool` and `product`. Null for what is no gauge. */
export function calibrationState(clock: Clock) {
  const warnedUntil = todayOf({ ...clock, now: clock.now + clock.settings.calibrationWarningDays * day });
  return sql<CalibrationState | null>`(case when product."calibrationMonths" = 0 then null
    when tool."calibratedOn" is null then 'undated' when ${isFailed} then 'failed'
    when ${isOverdue(clock)} then 'overdue' when tool."calibrationDueOn" <= ${warnedUntil} then 'dueSoon'
    else 'valid' end)`;
}

/** For a query that has `tool` and `product`. */
export const isBarred = (clock: Clock) =>
  sql<SqlBool>`(coalesce(${calibrationState(clock)}, '') in (${sql.join(barredStates)}))`;

/** Puts a gauge's calibrated pieces first, then those with no date, and last those that may not be lent. */
export function calibratedFirst<Query extends { clearOrderBy(): Query; orderBy(by: ReturnType<typeof sql>): Query }>(
  clock: Clock,
  product: Row<'product'>,
  tools: Query,
) {
  if (product.calibrationMonths === 0) return tools;
  const rank = sql`case when tool."calibratedOn" is null then 1 when ${isFailed} or ${isOverdue(clock)} then 2 else 0 end`;
  return tools
    .clearOrderBy()
    .orderBy(rank)
    .orderBy(sql`tool."receivedAt"`)
    .orderBy(sql`tool.id`);
}

/** The fields of `calibrationFields`, for a query of piles. A gauge is marked, so its pile is one piece. */
export const calibrationOfPile = (clock: Clock) => [
  sql<CalibrationState | null>`min(${calibrationState(clock)})`.as('calibration'),
  sql<string | null>`min(tool."calibrationDueOn")`.as('calibrationDueOn'),
];

const retired = new Set(['scrap', 'consumed', 'lost', 'sentBack', 'voided']);

/** Every gauge that the factory still has, with its product and its place. */
export const gaugesInService = ({ db }: Reading) =>
  toolsWithPlace(db)
    .where('tool.productId', 'in', db.selectFrom('product').select('id').where('calibrationMonths', '>', sql.lit(0)))
    .where(
      'tool.status',
      'in',
      toolStatuses.values.filter((status) => !retired.has(status)),
    );

type Gauge = Pick<Row<'tool'>, 'code' | 'calibratedOn' | 'calibrationDueOn'>;

/** Why a piece may not be lent today, if its calibration is the cause. */
export function calibrationRefusal(clock: Clock, product: Row<'product'>, tool: Gauge) {
  const { code, calibratedOn, calibrationDueOn: dueOn } = tool;
  if (product.calibrationMonths === 0 || calibratedOn === null) return undefined;
  const gauge = { product: productLabel(product), code };
  if (dueOn === null) return new Refusal('gauge.error.failed', { ...gauge, date: calibratedOn });
  return dueOn < todayOf(clock) ? new Refusal('gauge.error.overdue', { ...gauge, date: dueOn }) : undefined;
}

export function requireCalibrated(clock: Clock, product: Row<'product'>, tools: readonly Gauge[]) {
  for (const tool of tools) {
    const refusal = calibrationRefusal(clock, product, tool);
    if (refusal) throw refusal;
  }
}

declare module '@server/core/context' {
  interface Work {
    /** Set while a cabinet's event is booked: the tools have left the drawer, whatever the rules say. */
    alreadyHappened?: true;
  }
}

/** A paper slip or a cabinet's event is a fact. Refusing it would only hide who holds the gauge. */
export const isAfterTheFact = (work: Work, slipTime: number | null | undefined) =>
  !!work.alreadyHappened || slipTime != null;
