import { sql } from 'kysely';
import { formatTime } from '@shared/core/time';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { endOfSecond } from './backdating';

/** When an action is entered. During a cabinet's late event, `now` is when that happened instead. */
export const entryTime = (work: Work) => work.late?.enteredAt ?? work.now;

/** When a late entry happened, by its paper slip or by the cabinet's event. Undefined for what happens now. */
export const backdatedTo = (work: Work, slipTime: number | null | undefined) => slipTime ?? work.late?.happenedAt;

/** 1 for a tool that came to where it is after a paper slip was written, else 0. The slip means the others first. */
export function cameLater({ actor }: Work, occurredAt: number) {
  requirePermission(actor, 'cutter:movement:backdate');
  return sql<number>`case when tool."movedAt" > ${endOfSecond(occurredAt)} then 1 else 0 end`;
}

export const tooFewAtSlipTime = (
  { settings }: Work,
  occurredAt: number,
  counts: { place: string; available: number; wanted: number },
) =>
  new Refusal(
    'tool.error.notThereThen',
    { ...counts, time: formatTime(occurredAt, settings.timeZone) },
    { field: 'occurredAt' },
  );
