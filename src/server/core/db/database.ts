import { setTimeout, setImmediate } from 'node:timers/promises';
import { Kysely } from 'kysely';
import { MergedMeanwhile } from '../refusal';
import { withTimeout } from '../with-timeout';
import { UnknownOutcome, databaseFailure } from './failures';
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
      // Several merges in a row may each overtake it.
      const overtaken = error instanceof MergedMeanwhile && attempt < 5;
      const contended = (failure === 'busy' || failure === 'conflict') && performance.now() < deadline;
      if (!raced && !overtaken && !contended) throw error;
      await setTimeout(Math.random() * Math.min(attempt * 20, 200));
    }
  }
}

type Write = <T>(work: (tx: Tx) => Promise<T>) => Promise<T>;

interface Waiting {
  work: (tx: Tx) => Promise<unknown>;
  settle: (outcome: unknown) => void;
}

const largestGroup = 50;

/**
 * Commits the writes that arrive together as one, since SQLite's commit costs more than a booking does. Nobody is
 * answered before that commit. If anything in a group fails, all of it is rolled back and each write runs `alone`.
 */
function groupCommits(together: Write, alone: Write): Write {
  const waiting: Waiting[] = [];

  async function commit(group: readonly Waiting[]) {
    async function runAll(tx: Tx) {
      const results: unknown[] = [];
      for (const { work } of group) results.push(await work(tx));
      return results;
    }
    const results = group.length > 1 ? await together(runAll).catch(() => undefined) : undefined;
    group.forEach(({ work, settle }, index) => settle(results ? results[index] : alone(work)));
  }

  async function commitSoon() {
    await setImmediate();
    const all = waiting.splice(0);
    while (all.length > 0) await commit(all.splice(0, largestGroup));
  }

  return <T>(work: (tx: Tx) => Promise<T>) =>
    new Promise<T>((resolve) => {
      if (waiting.push({ work, settle: resolve as Waiting['settle'] }) === 1) void commitSoon();
    });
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
      close: () => withTimeout(closingTime, db.destroy(), sockets.cutAll),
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
