// Why pieces were scrapped at the machine. A report holds the value of one entry of a ready dictionary.
import { sql } from 'kysely';
import { scrapReasons } from '@shared/production/flow';
import type { Reading } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { defectLabel } from '../lots/lot-rows';

const entries = ({ db }: Reading) =>
  db
    .selectFrom('dictEntry')
    .innerJoin('dictType', 'dictType.id', 'dictEntry.typeId')
    .where('dictType.type', '=', scrapReasons);

/** Empty if the factory has disabled the dictionary, and then no form asks for a reason. */
export const offeredScrapReasons = (reading: Reading) =>
  entries(reading)
    .select(['dictEntry.value', defectLabel(reading).as('label')])
    .where('dictType.enabled', '=', 1)
    .where('dictEntry.enabled', '=', 1)
    .orderBy('dictEntry.sort')
    .orderBy('dictEntry.id')
    .execute();

/** The label of the query's `report`'s reason. One that was disabled since keeps it. */
export function scrapReasonName(reading: Reading) {
  const label = entries(reading)
    .select(defectLabel(reading).as('label'))
    .where('dictEntry.value', '=', sql.ref<string>('report.scrapReason'));
  return sql<string>`coalesce(${label}, report."scrapReason")`;
}

export async function nameOfScrapReason(reading: Reading, value: string) {
  const named = entries(reading).select(defectLabel(reading).as('label')).where('dictEntry.value', '=', value);
  return (await named.executeTakeFirst())?.label ?? value;
}

/** What a report stores. A disabled entry is still taken, since a terminal may have kept the report for a while. */
export async function checkedScrapReason(
  reading: Reading,
  { scrap, scrapReason }: { scrap: number; scrapReason: string },
) {
  if (scrap === 0 || scrapReason === '') return '';
  if (await entries(reading).select('dictEntry.id').where('dictEntry.value', '=', scrapReason).executeTakeFirst())
    return scrapReason;
  throw new Refusal('common.error.choiceGone', {}, { field: 'scrapReason' });
}
