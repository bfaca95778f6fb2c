import { sql, type SqlBool } from 'kysely';
import { formatTime } from '@shared/time';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { endOfSecond } from '../ledger/move';

/** A paper slip can only mean tools that were already where they are now when it was written. */
export function thereAt({ actor }: Work, occurredAt: number | null | undefined) {
  if (occurredAt == null) return sql<SqlBool>`1 = 1`;
  requirePermission(actor, 'cutter:movement:backdate');
  return sql<SqlBool>`tool."movedAt" <= ${endOfSecond(occurredAt)}`;
}

export const tooFewThen = (
  { settings }: Work,
  occurredAt: number,
  counts: { place: string; available: number; wanted: number },
) =>
  new Refusal(
    'tool.error.notThereThen',
    { ...counts, time: formatTime(occurredAt, settings.timeZone) },
    { field: 'occurredAt' },
  );
