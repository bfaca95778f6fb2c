import { openDatabase } from '@server/core/db/database';
import { copyFactory } from '@server/app/copy/copy-factory';
import { emptyDatabase } from '../../support/databases';

/** A PostgreSQL database with a SQLite factory's rows. They arrive in their old format, and are upgraded there. */
export async function copiedToPostgres(file: string) {
  const location = await emptyDatabase();
  const target = openDatabase(location, console.error);
  await copyFactory(file, target).finally(() => target.close());
  return location;
}
