import { setImmediate } from 'node:timers/promises';

/** Fewer than the database's connections, so that people's requests always find one. */
const atOnce = 4;
const longestQueue = 500;

/**
 * Runs each sender's tasks in their order, and the senders in turn, so that one who floods delays nobody else. What
 * does not fit in a sender's queue is not run.
 */
export function takingTurns(onError: (error: unknown) => void) {
  const queues = new Map<string, (() => Promise<void>)[]>();
  const ready: string[] = [];
  const workers = new Set<Promise<void>>();

  async function work() {
    for (let sender = ready.shift(); sender !== undefined; sender = ready.shift()) {
      // SQLite answers without yielding, so requests would otherwise wait for the whole backlog.
      await setImmediate();
      const queue = queues.get(sender) ?? [];
      await queue.shift()?.().catch(onError);
      if (queue.length > 0) ready.push(sender);
      else queues.delete(sender);
    }
  }

  function hire() {
    if (ready.length === 0 || workers.size >= atOnce) return;
    const worker = work().finally(() => {
      workers.delete(worker);
      hire();
    });
    workers.add(worker);
  }

  function add(sender: string, task: () => Promise<void>) {
    const queue = queues.get(sender);
    if (queue) return void (queue.length < longestQueue && queue.push(task));
    queues.set(sender, [task]);
    ready.push(sender);
    hire();
  }

  /** Drops what waits, and resolves when the rest has ended. */
  async function drain() {
    for (const queue of queues.values()) queue.length = 0;
    await Promise.all(workers);
  }

  return { add, drain };
}
