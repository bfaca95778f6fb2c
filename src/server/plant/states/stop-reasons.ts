import { sql } from 'kysely';
import { faultReason, stopReasons } from '@shared/plant/machine-states';
import type { Reading } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { nameIn } from '@server/system/settings/dictionaries';

type Speaking = Pick<Reading, 'db' | 'language'>;

const entries = ({ db, language }: Speaking) =>
  db
    .selectFrom('dictEntry')
    .innerJoin('dictType', 'dictType.id', 'dictEntry.typeId')
    .select(nameIn(language, 'dictEntry').as('label'))
    .where('dictType.type', '=', stopReasons);

export async function stopReasonsOf(reading: Speaking) {
  const enabled = await entries(reading)
    .select('dictEntry.value')
    .where('dictEntry.enabled', '=', 1)
    .orderBy('dictEntry.sort')
    .orderBy('dictEntry.id')
    .execute();
  return enabled.map((entry) => Object.assign(entry, { isFault: Number(entry.value === faultReason) }));
}

/** The reason of the query's `machineState`, in the reader's language. */
export const reasonLabel = (
  reading: Speaking,
) => sql<string>`case when "machineState".reason = '' then '' else coalesce(
  ${entries(reading).where('dictEntry.value', '=', sql.ref<string>('machineState.reason'))}, "machineState".reason) end`;

/** The state and the reason that the log gets for a stop. */
export async function stopFor(reading: Speaking, reason: string) {
  const entry = (await stopReasonsOf(reading)).find(({ value }) => value === reason);
  if (!entry) throw new Refusal('common.error.choiceGone', {}, { field: 'reason' });
  return { state: entry.isFault ? 'fault' : 'stopped', reason } as const;
}
