import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase, type Database } from '@server/core/db/database';
import { migrate, migrations } from '@server/app/database/migrate';
import { readMeta } from '@server/core/db/meta';
import { emptyDatabase, onPostgres } from '../../support/databases';
import { startShop } from '../../support/shop';

const addNotes = ({ table, types }) => table('notes', { id: types.id });

async function companiesInBackup({ location, reader }: Database) {
  if (location.kind === 'postgres') {
    const schemas = await sql<{
      name: string;
    }>`select nspname as name from pg_namespace where nspname like 'before_upgrade%'`.execute(reader);
    return reader.withSchema(schemas.rows[0].name).selectFrom('org').select('name').execute();
  }
  const name = readdirSync(dirname(location.file)).find((file) => file.includes('before_upgrade')) ?? '';
  const backup = openDatabase({ kind: 'sqlite', file: join(dirname(location.file), name) }, console.error);
  onTestFinished(() => backup.close());
  return backup.reader.selectFrom('org').select('name').execute();
}

test('an upgrade takes a backup first, and the older program then refuses the database', async () => {
  const { database } = await startShop();

  await migrate(database, [...migrations, addNotes]);

  expect(await companiesInBackup(database)).toEqual([{ name: '公司' }]);
  await expect(startShop({ location: database.location })).rejects.toMatchObject({
    key: 'desktop.error.newerDatabase',
  });
});

test('a failed upgrade leaves the database as it was', async () => {
  const { database } = await startShop();

  await expect(migrate(database, [...migrations, addNotes, ({ run }) => run('not a statement')])).rejects.toThrow(
    /syntax/,
  );

  expect(await readMeta(database.reader, 'version')).toBe(String(migrations.length));
  expect((await database.reader.introspection.getTables()).map(({ name }) => name)).not.toContain('notes');
});

test('two servers that start together on an empty database set it up once', async () => {
  const location = await emptyDatabase();

  const [first] = await Promise.all([startShop({ location }), startShop({ location })]);

  expect(await first.db.selectFrom('org').select('id').execute()).toHaveLength(1);
});

test.skipIf(!onPostgres())('PostgreSQL compiles no query to machine code', async () => {
  const { db } = await startShop();
  expect((await sql`show jit`.execute(db)).rows).toEqual([{ jit: 'off' }]);
});

test('a real factory never opens as a demo', async () => {
  const { database } = await startShop();

  await expect(startShop({ location: database.location, demo: true })).rejects.toMatchObject({
    key: 'desktop.error.notADemo',
  });
});
