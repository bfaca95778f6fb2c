import type { Endpoint } from '../http/endpoint';
import { toRefusal } from '../http/to-refusal';
import { putFile, takeFile } from './job';

interface Process {
  /** Reading a file needs none of the server, and starts sooner without it. */
  loadEndpoints: () => Promise<readonly Endpoint[]>;
  capMemory?: (megabytes: number) => void;
}

/** The worker process's whole life. */
export async function performJob(folder: string, { loadEndpoints, capMemory }: Process) {
  const job = await takeFile(folder, 'job');
  capMemory?.(job.memoryMegabytes);
  try {
    const output =
      'route' in job
        ? await (await import('./perform-read')).performRead(job, folder, await loadEndpoints())
        : await (await import('../excel/read-sheet')).readSheet(job.bytes, job.layout);
    await putFile(folder, 'answer', { output });
  } catch (error) {
    const { key, params, details } = toRefusal(error);
    await putFile(folder, 'answer', { refusal: { key, params, details }, stack: (error as Error).stack });
  }
}
