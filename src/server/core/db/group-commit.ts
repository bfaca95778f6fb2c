import { setImmediate } from 'node:timers/promises';
import type { Tx } from './schema';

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
export function groupCommits(together: Write, alone: Write): Write {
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
