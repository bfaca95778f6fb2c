import { Worker } from 'node:worker_threads';
import { megabyte } from '@shared/core/files';
import { toRefusal } from '@server/core/http/to-refusal';
import { putFile, takeFile } from '@server/core/worker/job';

const watchdog = `
  const { workerData: limit } = require('node:worker_threads');
  setInterval(() => process.memoryUsage.rss() > limit && process.kill(process.pid, 'SIGKILL'), 25);`;

/**
 * Ends this process once it holds too much. V8's own limit covers only its heap, not the buffers that a file unpacks
 * into, and the watch needs a thread of its own because parsing never yields.
 */
export function capMemory(megabytes: number) {
  new Worker(watchdog, { eval: true, workerData: megabytes * megabyte }).unref();
}

/** Runs the job in a folder, and leaves its answer there. */
export async function performJob(folder: string, limitMemory?: (megabytes: number) => void) {
  const job = await takeFile(folder, 'job');
  limitMemory?.(job.memoryMegabytes);
  // Reading a file needs none of the server, and starts sooner without it.
  async function perform() {
    if ('route' in job) return (await import('./perform-read')).performRead(job, folder);
    if ('copyTo' in job) return (await import('@server/core/db/sqlite-files')).copyDatabase(job.copyFrom, job.copyTo);
    if ('document' in job)
      return (await import('@server/core/documents/inspect-document')).inspectDocument(job.document, job.name);
    return (await import('@server/core/excel/read-sheet')).readSheet(job.bytes, job.layout, job.request);
  }
  try {
    const output = await perform();
    await putFile(folder, 'answer', { output });
  } catch (error) {
    const { key, params, details } = toRefusal(error);
    await putFile(folder, 'answer', { refusal: { key, params, details }, stack: (error as Error).stack });
  }
}
