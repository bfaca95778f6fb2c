import { setTimeout } from 'node:timers/promises';
import { Kysely } from 'kysely';
import { databaseFailure } from './failures';
import { postgresDialect } from './postgres';
import type { Db, Tables, Tx } from './schema';
import { sqliteDialect } from './sqlite';

export type DatabaseLocation = { kind: 'sqlite'; file: string } | { kind: 'postgres'; url: string };

export interface Database {
  location: DatabaseLocation;
  /** For single reads. They see what is committed and never wait for a write. */
  reader: Db;
  /** Outside a transaction. Only for statements that cannot run inside one. */
  writer: Db;
  /** One transaction. It is run again after losing a race, so `work` must change nothing but the database. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Several reads that all see the same moment. */
  snapshot<T>(read: (db: Db) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

const longestWait = 5000;

async function writeWithRetries<T>(db: Db, work: (tx: Tx) => Promise<T>): Promise<T> {
  const deadline = performance.now() + longestWait;
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      const failure = databaseFailure(error);
      // When a constraint stops a race that a rule could not yet see, the second run gets the rule's own refusal.
      const raced = (failure === 'duplicate' || failure === 'reference') && attempt === 1;
      const contended = (failure === 'busy' || failure === 'conflict') && performance.now() < deadline;
      if (!raced && !contended) throw error;
      await setTimeout(Math.random() * Math.min(attempt * 20, 200));
    }
  }
}

export function openDatabase(location: DatabaseLocation, onError: (error: Error) => void): Database {
  if (location.kind === 'postgres') {
    const db = new Kysely<Tables>({ dialect: postgresDialect(location.url, onError) });
    return {
      location,
      reader: db,
      writer: db,
      write: (work) => writeWithRetries(db, work),
      snapshot: (read) =>
        db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(read),
      close: () => db.destroy(),
    };
  }

  const connect = (role: 'reader' | 'writer') => new Kysely<Tables>({ dialect: sqliteDialect(location.file, role) });
  const [reader, writer] = [connect('reader'), connect('writer')];
  return {
    location,
    reader,
    writer,
    write: (work) => writeWithRetries(writer, work),
    async snapshot(read) {
      await using own = connect('reader');
      return await own.transaction().execute(read);
    },
    async close() {
      await reader.destroy();
      await writer.destroy();
    },
  };
}
