import { faultReason, stopReasons } from '@shared/plant/machine-states';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

export async function stopReasonsOf(db: Db) {
  const entries = await db
    .selectFrom('dictEntry as entry')
    .innerJoin('dictType as type', 'type.id', 'entry.typeId')
    .select(['entry.value', 'entry.label'])
    .where('type.type', '=', stopReasons)
    .where('entry.enabled', '=', 1)
    .orderBy('entry.sort')
    .orderBy('entry.id')
    .execute();
  return entries.map((entry) => Object.assign(entry, { isFault: Number(entry.value === faultReason) }));
}

/** The state and the reason that the log gets for a stop. It keeps the words, so the dictionary is free to change. */
export async function stopFor(db: Db, value: string) {
  const entry = (await stopReasonsOf(db)).find((one) => one.value === value);
  if (!entry) throw new Refusal('common.error.choiceGone', {}, { field: 'reason' });
  return { state: entry.isFault ? 'fault' : 'stopped', reason: entry.label } as const;
}
