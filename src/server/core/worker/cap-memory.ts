import { Worker } from 'node:worker_threads';
import { megabyte } from '@shared/core/files';

const watchman = `
  const { workerData: limit } = require('node:worker_threads');
  setInterval(() => process.memoryUsage.rss() > limit && process.kill(process.pid, 'SIGKILL'), 25);`;

/**
 * Ends this process once it holds too much. V8's own limit covers only its heap, not the buffers that a file unpacks
 * into, and the watch needs a thread of its own because parsing never yields.
 */
export function capMemory(megabytes: number) {
  new Worker(watchman, { eval: true, workerData: megabytes * megabyte }).unref();
}
