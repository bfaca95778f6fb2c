import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { jobs } from '@shared/system/jobs';
import type { Client } from '../../support/client';
import { inDatabase } from '../../support/server-process';

/** Runs the job that stores tool usage, and waits for its end. It is then paused, so that it falls into no measurement. */
export async function storeUsage(admin: Client, file: string) {
  const { rows } = await admin.call(jobs.list, { pageSize: 100 });
  const { jobId } = rows.find(({ invokeTarget }) => invokeTarget.includes('storeUsage'));
  await admin.call(jobs.changeStatus, { jobId, status: '1' });
  await admin.call(jobs.run, { jobId });
  while (inDatabase(file, 'select id from jobRun where jobId = ?', jobId).length > 0) await setTimeout(100);
  expect(inDatabase(file, 'select journal from usageMark')).not.toEqual([]);
}
