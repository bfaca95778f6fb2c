import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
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

/** An empty database of the kind that this run tests. */
export async function emptyDatabase(): Promise<DatabaseLocation> {
  const server = inject('postgresUrl');
  if (!server) return { kind: 'sqlite', file: join(scratchFolder(), 'factory.sqlite') };

  const name = `shop_${randomUUID().replaceAll('-', '')}`;
  const administer = async (statement) => {
    const client = new pg.Client(`${server}/postgres`);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  await administer(`create database ${name}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  return { kind: 'postgres', url: `${server}/${name}` };
}
