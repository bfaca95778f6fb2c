import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { movements } from '@shared/crib/movements';
import { startFactory } from './factory';
import { report } from './figures';
import { listsAndPickers, requestsFor } from './list-requests';

/** What a process has resident, in megabytes. */
function memoryOf(pid: number) {
  if (process.platform === 'linux')
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  return Number(execFileSync('powershell', ['-Command', `(Get-Process -Id ${pid}).WorkingSet64`])) / 2 ** 20;
}

test("The server's memory", async () => {
  const { admin, pid } = await startFactory(1);
  const atStart = memoryOf(pid);
  // A server that has been in use has its caches full.
  for (const route of listsAndPickers)
    for (const request of await requestsFor(admin, route)) await admin.call(route, request);
  await admin.call(wall, {});

  const { total } = await admin.call(movements.list, {});
  expect(total).toBeGreaterThan(95_000);
  await admin.download(movements.export, {});
  await setTimeout(2000);

  const beside = `${Math.round(atStart)} MB at its start; every list was used, and ${total} rows exported`;
  report('Server memory after a large export', memoryOf(pid), 250, 'MB', beside);
});
