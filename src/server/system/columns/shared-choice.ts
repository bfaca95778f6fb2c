import type { Work } from '@server/core/context';
import { requireVersion } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';

type Key = Pick<Row<'tableChoice'>, 'tableName' | 'kind'>;

const versionQuery = (db: Db, key: Key) =>
  db
    .selectFrom('tableChoice')
    .select('version')
    .where((eb) => eb.and(key));

export const versionOf = async (db: Db, key: Key) => (await versionQuery(db, key).executeTakeFirst())?.version ?? 0;

/** Holds a definition or everyone's layout until the transaction ends, unless it has changed since `version`. */
export async function lockChoice({ tx, changed }: Work, key: Key, version?: number | null) {
  await tx
    .insertInto('tableChoice')
    .values({ ...key, columns: '[]' })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const row = await versionQuery(tx, key).forNoKeyUpdate().executeTakeFirstOrThrow();
  requireVersion(row, version);

  async function save(columns: readonly object[]) {
    await tx
      .updateTable('tableChoice')
      .set({ columns: JSON.stringify(columns), version: row.version + 1 })
      .where((eb) => eb.and(key))
      .execute();
    changed('table');
  }
  return { save };
}
