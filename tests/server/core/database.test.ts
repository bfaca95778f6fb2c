import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase, type Database } from '@server/core/db/database';
import { migrate, migrations } from '@server/app/database/migrate';
import { readMeta } from '@server/core/db/meta';
import { emptyDatabase, onPostgres } from '../../support/databases';
import { startShop } from '../../support/shop';

const addNotes = { name: '999-notes', apply: ({ table, types }) => table('notes', { id: types.id }) };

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

test('a migration that sorts before an applied one still runs, and no other runs again', async () => {
  const { database } = await startShop();
  const addMemos = { name: '998-memos', apply: ({ run }) => run('create table memos (id integer)') };
  await migrate(database, [...migrations, addNotes]);

  await migrate(database, [...migrations, addMemos, addNotes]);

  expect((await database.reader.introspection.getTables()).map(({ name }) => name)).toContain('memos');
});

test('a database that has had an unknown migration is refused, even if the program knows as many', async () => {
  const { database } = await startShop();
  await migrate(database, [...migrations, addNotes]);

  await expect(migrate(database, [...migrations, { ...addNotes, name: '999-other' }])).rejects.toMatchObject({
    key: 'desktop.error.newerDatabase',
  });
});

test('a failed upgrade leaves the database as it was', async () => {
  const { database } = await startShop();

  await expect(
    migrate(database, [...migrations, addNotes, { name: '999-wrong', apply: ({ run }) => run('not a statement') }]),
  ).rejects.toThrow(/syntax/);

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
