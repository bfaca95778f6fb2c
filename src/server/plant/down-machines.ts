// When a machine counts as down, for every list, board and schedule.
import { sql, type SqlBool } from 'kysely';
import { day, hour } from '@shared/core/time';

export const isOpenBreakdown = sql<SqlBool>`(downtime.kind = 'breakdown' and downtime."backAt" is null)`;

/** A repair that overruns is taken to need another day. It is cut to the hour, so that a schedule holds meanwhile. */
export const overrunUntil = (now: number) => Math.floor(now / hour) * hour + day;

/** When the machine came back, or else when it is expected to. */
export const downUntil = (now: number) => sql<number>`case
  when ${isOpenBreakdown} and downtime."endAt" <= ${now} then cast(${overrunUntil(now)} as bigint)
  else coalesce(downtime."backAt", downtime."endAt") end`;

export const isDownAt = (now: number) => sql<SqlBool>`(downtime."startAt" <= ${now} and ${downUntil(now)} > ${now})`;

/** For a query of `machine`: why it is down now, or null. A breakdown comes before planned downtime. */
export const downReason = (now: number) => sql<string | null>`(select downtime.reason from downtime
  where downtime."machineId" = machine.id and ${isDownAt(now)} order by downtime.kind, downtime.id limit 1)`;
