import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { minute } from '@shared/time';
import type { WorkerLauncher } from '../context';
import type { DatabaseLocation } from '../db/database';
import { Refusal } from '../refusal';
import { putFile, takeFile, type Job } from './job';

const timeLimit = 5 * minute;

export type RunApart = (job: Omit<Job, 'location'>, cancelled: AbortSignal) => Promise<unknown>;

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
 * Runs long reads one at a time, each in a process of its own. A large workbook takes up to a gigabyte, and only
 * ending a process gives that back.
 */
export function workerQueue(location: DatabaseLocation, launch: WorkerLauncher): RunApart {
  let last: Promise<unknown> = Promise.resolve();

  async function run(job: Omit<Job, 'location'>, cancelled: AbortSignal) {
    const folder = await mkdtemp(join(tmpdir(), 'toolcrib-job-'));
    try {
      await putFile(folder, 'job', { ...job, location });
      if (!cancelled.aborted) await launch(folder, AbortSignal.any([cancelled, AbortSignal.timeout(timeLimit)]));
      if (cancelled.aborted) throw new Refusal('common.error.cancelled');
      const answer = await takeFile(folder, 'answer').catch(() => {
        throw new Refusal('common.error.workerFailed', {}, { code: 500 });
      });
      if ('output' in answer) return answer.output;
      const { key, params, details } = answer.refusal;
      throw Object.assign(new Refusal(key, params, details), { stack: answer.stack });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  return (job, cancelled) => {
    const result = last.then(() => run(job, cancelled));
    last = result.catch(() => undefined);
    return result;
  };
}
