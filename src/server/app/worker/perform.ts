import { toRefusal } from '@server/core/http/to-refusal';
import { putFile, takeFile } from '@server/core/worker/job';

/** The worker process's whole life. */
export async function performJob(folder: string, capMemory?: (megabytes: number) => void) {
  const job = await takeFile(folder, 'job');
  capMemory?.(job.memoryMegabytes);
  // Reading a file needs none of the server, and starts sooner without it.
  async function perform() {
    if ('route' in job) return (await import('./perform-read')).performRead(job, folder);
    if ('copyTo' in job) return (await import('@server/core/db/sqlite-files')).copyDatabase(job.copyFrom, job.copyTo);
    return (await import('@server/core/excel/read-sheet')).readSheet(job.bytes, job.layout);
  }
  try {
    const output = await perform();
    await putFile(folder, 'answer', { output });
  } catch (error) {
    const { key, params, details } = toRefusal(error);
    await putFile(folder, 'answer', { refusal: { key, params, details }, stack: (error as Error).stack });
  }
}
