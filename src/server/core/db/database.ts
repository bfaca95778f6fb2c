import { setTimeout } from 'node:timers/promises';
import { Kysely } from 'kysely';
import { within } from '../with-timeout';
import { UnknownOutcome, databaseFailure } from './failures';
import { groupCommits } from './group-commit';
import { allowIdling, postgresDialect, socketKeeper } from './postgres';
import type { Db, Tables, Tx } from './schema';
import { sqliteDialect } from './sqlite';

export type DatabaseLocation = { kind: 'sqlite'; file: string } | { kind: 'postgres'; url: string };

export interface Database {
  location: DatabaseLocation;
  /** For single reads. They see what is committed and never wait for a write. */
  reader: Db;
  /** Outside a transaction. Only for statements that cannot run inside one. */
  writer: Db;
  /** One transaction. It is run again after losing a race, or when one committed with it fails, so `work` must change nothing but the database. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Several reads that all see the same moment. */
  snapshot<T>(read: (db: Db) => Promise<T>): Promise<T>;
  /** Fails whatever is waiting for a database that has stopped answering. Later work connects anew. */
  dropConnections(): void;
  close(): Promise<void>;
}

const longestWait = 5000;
/** For the transactions that are still running when the database is closed. */
const closingTime = 2000;

async function writeWithRetries<T>(db: Db, work: (tx: Tx) => Promise<T>): Promise<T> {
  const deadline = performance.now() + longestWait;
  for (let attempt = 1; ; attempt += 1) {
    let committing = false;
    try {
      return await db.transaction().execute(async (tx) => {
        const result = await work(tx);
        committing = true;
        return result;
      });
    } catch (error) {
      const failure = databaseFailure(error);
      if (committing && failure === 'unreachable')
        throw new UnknownOutcome('The connection broke during a commit', { cause: error });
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
    const sockets = socketKeeper();
    const db = new Kysely<Tables>({ dialect: postgresDialect(location.url, sockets.open, onError) });
    return {
      location,
      reader: db,
      writer: db,
      write: (work) => writeWithRetries(db, work),
      snapshot: (read) =>
        db
          .transaction()
          .setIsolationLevel('repeatable read')
          .setAccessMode('read only')
          .execute(async (tx) => {
            await allowIdling(tx);
            return read(tx);
          }),
      dropConnections: sockets.cutAll,
      close: () => within(closingTime, db.destroy(), sockets.cutAll),
    };
  }

  const connect = (role: 'reader' | 'writer') => new Kysely<Tables>({ dialect: sqliteDialect(location.file, role) });
  const [reader, writer] = [connect('reader'), connect('writer')];
  return {
    location,
    reader,
    writer,
    write: groupCommits(
      (work) => writer.transaction().execute(work),
      (work) => writeWithRetries(writer, work),
    ),
    async snapshot(read) {
      await using own = connect('reader');
      return await own.transaction().execute(read);
    },
    dropConnections() {},
    async close() {
      await reader.destroy();
      await writer.destroy();
    },
  };
}
