// Which factory a file belongs to. A note beside the database still says so when that is damaged or gone.
import { readFile, writeFile } from 'node:fs/promises';
import { DatabaseSync } from 'node:sqlite';
import { defaultRules } from '@shared/core/api/factory-rules';
import { isTimeZone } from '@shared/core/time';
import { builtInParameters } from '@shared/system/parameters';

function valueIn(file: string, query: string) {
  try {
    using database = new DatabaseSync(file, { readOnly: true, timeout: 1000 });
    return database.prepare(query).get()?.value?.toString();
  } catch {
    return undefined;
  }
}

/** A file in an older format has no id yet, and will be given its time of founding. */
export const factoryIn = (file: string) =>
  valueIn(
    file,
    `select coalesce((select value from meta where key = 'factoryId'), (select createdAt from org order by id)) as value`,
  );

export function timeZoneIn(file: string) {
  const zone = valueIn(file, `select value from parameter where key = '${builtInParameters.timeZone.key}'`);
  return zone && isTimeZone(zone) ? zone : defaultRules.timeZone;
}

const noteOf = (databaseFile: string) => `${databaseFile}.id`;

export const notedFactory = (databaseFile: string) =>
  readFile(noteOf(databaseFile), 'utf8').then(
    (id) => id || undefined,
    () => undefined,
  );

export const factoryOf = async (databaseFile: string) => factoryIn(databaseFile) ?? (await notedFactory(databaseFile));

export async function noteFactory(databaseFile: string) {
  const id = factoryIn(databaseFile);
  if (id && id !== (await notedFactory(databaseFile))) await writeFile(noteOf(databaseFile), id, { flush: true });
}
