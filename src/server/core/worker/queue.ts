import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importLimits } from '@shared/core/api/imports';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import type { WorkerLauncher } from '../context';
import type { DatabaseLocation } from '../db/database';
import { Refusal } from '../refusal';
import { progressFile, putFile, takeFile, type Job } from './job';

export interface Limits {
  seconds: number;
  memoryMegabytes: number;
}

export const usualLimits: Record<'read' | 'sheet', Limits> = {
  read: { seconds: 300, memoryMegabytes: 3072 },
  sheet: importLimits,
};

export interface JobOptions {
  /** It takes a second or two, and does not wait behind the long ones. */
  small?: boolean;
  /** Called when its turn has come, with a way to ask how far it is. */
  onStart?: (progress: () => Promise<number>) => void;
}

export type RunInWorker = (job: Job, cancelled: AbortSignal, options?: JobOptions) => Promise<unknown>;

export const childProcessLauncher =
  (script: string): WorkerLauncher =>
  async (folder, signal) => {
    const child = spawn(process.execPath, ['--no-warnings', script, folder], {
      stdio: ['ignore', 'ignore', 'inherit'],
      windowsHide: true,
    });
    signal.addEventListener('abort', () => child.kill('SIGKILL'));
    await once(child, 'exit');
  };

/**
 * Runs each job in a process of its own: a large workbook takes up to a gigabyte, and only ending a process gives that
 * back. One large job runs at a time, and one small one beside it.
 */
export function workerQueue(location: DatabaseLocation, launch: WorkerLauncher, limits = usualLimits): RunInWorker {
  const last: Record<'small' | 'large', Promise<unknown>> = { small: Promise.resolve(), large: Promise.resolve() };

  async function run(job: Job, cancelled: AbortSignal, { onStart }: JobOptions) {
    const { seconds, memoryMegabytes } = 'layout' in job || 'document' in job ? limits.sheet : limits.read;
    const folder = await mkdtemp(join(tmpdir(), 'toolcrib-job-'));
    try {
      await putFile(folder, 'job', { ...job, location, memoryMegabytes });
      onStart?.(() => readFile(progressFile(folder), 'utf8').then(Number, () => 0));
      const overdue = AbortSignal.timeout(seconds * 1000);
      if (!cancelled.aborted) await launch(folder, AbortSignal.any([cancelled, overdue]));
      if (cancelled.aborted) throw new Refusal('common.error.cancelled');
      const answer = await takeFile(folder, 'answer').catch(() => {
        if ('document' in job) throw new Refusal('document.error.tooComplex', { name: job.name });
        if (!('layout' in job)) throw new Refusal('common.error.workerFailed', {}, { code: 500 });
        throw overdue.aborted
          ? new Refusal('excel.error.tooSlow', { limit: seconds })
          : new Refusal('excel.error.tooMuchMemory', { limit: memoryMegabytes });
      });
      if ('output' in answer) return answer.output;
      const { key, params, details } = answer.refusal;
      throw Object.assign(new Refusal(key, params, details), { stack: answer.stack });
    } finally {
      // A folder left among the temporary files must not cost the user a finished export.
      await retryWhileHeld(() => rm(folder, { recursive: true, force: true })).catch(() => undefined);
    }
  }

  return (job, cancelled, options = {}) => {
    const lane = options.small ? 'small' : 'large';
    const result = last[lane].then(() => run(job, cancelled, options));
    last[lane] = result.catch(() => undefined);
    return result;
  };
}
