// The choices that were made for a set of headers. They are the factory's: whoever brings that sheet next gets them.
import type { Db, Identified, Tx } from '../db/schema';
import type { Remembered } from '../excel/layout';

declare module '../db/schema' {
  interface Tables {
    /** `choices` is the JSON of the columns and the values. The newest has the highest id. */
    importMatching: Identified & { importName: string; headers: string; choices: string };
  }
}

/** For each import. All of them go to the reader with every file. */
const mostKept = 200;

const ofImport = (db: Db, name: string) =>
  db.selectFrom('importMatching').where('importName', '=', name).orderBy('id', 'desc').limit(mostKept);

export async function recall(db: Db, name: string): Promise<Remembered[]> {
  const rows = await ofImport(db, name).select(['headers', 'choices']).execute();
  return rows.map(({ headers, choices }) => ({ ...(JSON.parse(choices) as Omit<Remembered, 'headers'>), headers }));
}

/** Replaces what was remembered for these headers. Without any choice, they are forgotten. */
export async function remember(tx: Tx, name: string, { headers, columns, values }: Remembered) {
  const removing = tx.deleteFrom('importMatching').where('importName', '=', name);
  await removing.where('headers', '=', headers).execute();
  if (!headers || Object.keys({ ...columns, ...values }).length === 0) return;
  const choices = JSON.stringify({ columns, values });
  await tx.insertInto('importMatching').values({ importName: name, headers, choices }).execute();
  await removing.where('id', 'not in', ofImport(tx, name).select('id')).execute();
}
