// Reads the log of states. Downtime is laid over it here and never copied in, since it is entered, moved and removed afterwards.
import { sql } from 'kysely';
import type { Span } from '@shared/plant/production-day';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { downUntil } from '../down-machines';
import { reasonLabel } from './stop-reasons';

type Stored = Row<'machineState'>;

/** Its `reason` is in the reader's language. */
export interface StateSpan
  extends Span, Pick<Stored, 'state' | 'source' | 'reason' | 'note' | 'cause' | 'actorName' | 'planId' | 'operatorId'> {
  /** Its row in the log. Null for a downtime, which is a fault if it is a breakdown and a stop if it is planned. */
  id: number | null;
}

const without = <Part extends Span>(parts: readonly Part[], gap: Span) =>
  parts.flatMap((part) =>
    gap.until <= part.from || gap.from >= part.until
      ? [part]
      : [
          { ...part, until: gap.from },
          { ...part, from: gap.until },
        ].filter(({ from, until }) => from < until),
  );

function spansOf(rows: readonly (Stored & { label: string })[], downtimes: readonly StateSpan[], now: number) {
  let spans = rows.map((row): StateSpan => {
    // Nobody has said that the machine went on after a downtime, unless the state was confirmed since.
    const cuts = downtimes.filter(({ until }) => until > (row.confirmedAt ?? row.startAt)).map(({ from }) => from);
    return {
      ...row,
      reason: row.label,
      from: row.startAt,
      until: Math.min(row.endAt ?? now, row.lapsesAt ?? now, ...cuts),
    };
  });
  for (const downtime of downtimes) spans = [...without(spans, downtime), downtime];
  return spans;
}

/** Each machine's known states inside `span` and up to now, the earliest first and without overlaps. The rest is unknown. */
export async function statesOf(
  reading: Pick<Reading, 'db' | 'now' | 'language'>,
  machineIds: readonly number[],
  span: Span,
) {
  const { db, now } = reading;
  const [from, until] = [span.from, Math.min(span.until, now)];
  const states = new Map<number, StateSpan[]>();
  for (const ids of batches([...machineIds])) {
    const logged = db
      .selectFrom('machineState')
      .selectAll()
      .select(reasonLabel(reading).as('label'))
      .where('machineId', 'in', ids)
      .where('startAt', '<', until);
    const rows = await logged
      .where('endAt', '>', from)
      .unionAll(logged.where('endAt', 'is', null))
      .execute();
    const since = rows.reduce((earliest, { startAt }) => Math.min(earliest, startAt), from);
    const downtimes = await db
      .selectFrom('downtime')
      .select(['machineId', 'startAt as from', downUntil(now).as('until'), 'reason', 'actorName'])
      .select(sql<Stored['state']>`case when kind = 'breakdown' then 'fault' else 'stopped' end`.as('state'))
      .where('machineId', 'in', ids)
      .where('startAt', '<', until)
      .where(downUntil(now), '>', since)
      // A breakdown is laid on last, so it wins over maintenance.
      .orderBy('kind', 'desc')
      .orderBy('id')
      .execute();
    const unnamed = { id: null, source: 'downtime', note: '', cause: '', planId: null, operatorId: null } as const;
    const rowsOf = Map.groupBy(rows, ({ machineId }) => machineId);
    const downtimesOf = Map.groupBy(downtimes, ({ machineId }) => machineId);
    for (const id of ids) {
      const down = (downtimesOf.get(id) ?? []).map((one) => Object.assign(one, unnamed));
      const inside = spansOf(rowsOf.get(id) ?? [], down, now)
        .map((one) => Object.assign(one, { from: Math.max(one.from, from), until: Math.min(one.until, until) }))
        .filter((one) => one.from < one.until && one.state !== 'unknown');
      states.set(
        id,
        inside.toSorted((a, b) => a.from - b.from),
      );
    }
  }
  return states;
}
