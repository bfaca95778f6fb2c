import type { Endpoint } from '@server/core/endpoint';
import { toRefusal } from '@server/core/http/to-refusal';
import { putFile, takeFile } from '@server/core/worker/job';

interface Process {
  /** Reading a file needs none of the server, and starts sooner without it. */
  loadEndpoints: () => Promise<readonly Endpoint[]>;
  capMemory?: (megabytes: number) => void;
}

/** The worker process's whole life. */
export async function performJob(folder: string, { loadEndpoints, capMemory }: Process) {
  const job = await takeFile(folder, 'job');
  capMemory?.(job.memoryMegabytes);
  async function perform() {
    if ('route' in job) return (await import('./perform-read')).performRead(job, folder, await loadEndpoints());
    if ('copyTo' in job) return (await import('@server/core/db/copy')).copyDatabase(job.copyFrom, job.copyTo);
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
