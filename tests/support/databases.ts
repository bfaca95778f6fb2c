import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject, onTestFinished } from 'vitest';
import type { DatabaseLocation } from '@server/core/db/database';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl?: string;
  }
}

export const onPostgres = () => !!inject('postgresUrl');

/** A folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'toolcrib-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function administer(statement: string) {
  const client = new pg.Client(`${inject('postgresUrl')}/postgres`);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

const newName = () => `shop_${randomUUID().replaceAll('-', '')}`;
const inPostgres = (name: string) => ({ kind: 'postgres' as const, url: `${inject('postgresUrl')}/${name}` });
const inSqlite = () => ({ kind: 'sqlite' as const, file: join(scratchFolder(), 'factory.sqlite') });

async function postgresCopyOf(template: string) {
  const name = newName();
  await administer(`create database ${name} template ${template}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  return inPostgres(name);
}

/** An empty database of the kind that this run tests. */
export const emptyDatabase = async (): Promise<DatabaseLocation> =>
  onPostgres() ? postgresCopyOf('template1') : inSqlite();

/** 10:00 on 10 March 2026 in the factory. */
export const usualStart = '2026-03-10T02:00:00Z';

async function setUp(location: DatabaseLocation) {
  // Loaded here, so that a unit test that only wants a folder does not load the whole server.
  const { openDatabase } = await import('@server/core/db/database');
  const { migrate } = await import('@server/app/database/migrate');
  const { install } = await import('@server/system/install');
  const { modules } = await import('@server/app/modules');
  const database = openDatabase(location, console.error);
  await migrate(database);
  await install({ database, modules }, false, Date.parse(usualStart));
  await database.close();
}

async function databaseCopier(): Promise<() => Promise<DatabaseLocation>> {
  if (onPostgres()) {
    const template = newName();
    await administer(`create database ${template}`);
    await setUp(inPostgres(template));
    return () => postgresCopyOf(template);
  }
  const template = inSqlite();
  await setUp(template);
  const bytes = readFileSync(template.file);
  return async () => {
    const copy = inSqlite();
    writeFileSync(copy.file, bytes);
    return copy;
  };
}

let copier: ReturnType<typeof databaseCopier> | undefined;

/** A new factory's database. Setting one up takes longer than most tests, so each worker does it once and copies it. */
export const installedDatabase = async () => (await (copier ??= databaseCopier()))();
