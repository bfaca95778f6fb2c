import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, table, addColumns }) => {
  await table('revokedSession', { tokenHash: `${c.key} primary key`, cause: c.key, expiresAt: c.time });

  await addColumns('user', { awaitsApproval: c.int });
  await run(`update "user" set "awaitsApproval" = 1 where enabled = 0 and "lastSignInAt" is null
    and "userName" in (select "userName" from "signInLog" where event = 'account.event.registered')`);

  await addColumns('jobLog', { jobId: c.maybeInt });
  await run(`update "jobLog" set "jobId" = (
    select id from job where job.name = "jobLog".name and (job.name <> '' or job.task = "jobLog".task))`);
};
