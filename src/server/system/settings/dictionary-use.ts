import type { ColumnDefinition } from '@shared/core/api/column-choices';
import type { Db } from '@server/core/db/schema';

/** A table column that takes its labels from a dictionary, if there is one. */
export async function columnUsing(db: Db, type: string) {
  const tables = await db
    .selectFrom('tableChoice')
    .selectAll()
    .where('kind', '=', 'definition')
    .orderBy('tableName')
    .execute();
  for (const { tableName: table, columns } of tables) {
    const column = (JSON.parse(columns) as ColumnDefinition[]).find(({ dictType }) => dictType === type)?.key;
    if (column) return { table, column };
  }
  return undefined;
}
