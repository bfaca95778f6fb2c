import { expect, test } from 'vitest';
import { demoPassword } from '@shared/system/demo';
import { jobLog, jobs } from '@shared/system/jobs';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { factoryFile, unpackFactory } from '../../fixtures/stored';
import { clientOver } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { inDatabase } from '../../support/server-process';
import { startShop } from '../../support/shop';
import { copiedToPostgres } from './stored-factory';

test('after an upgrade only those who registered await approval, and a job keeps its earlier runs', async () => {
  const stored = unpackFactory(factoryFile(12));
  for (const statement of [
    `insert into user (orgId, userName, signInName, nickName, passwordHash, enabled, createdAt)
      values (1, 'newcomer', 'newcomer', 'A', '', 0, 1), (1, 'added', 'added', 'B', '', 0, 1)`,
    `insert into signInLog (userName, orgId, ok, event, at) values ('newcomer', 1, 1, 'account.event.registered', 1)`,
    `delete from jobLog`,
    `insert into jobLog (name, "group", task, ok, message, startedAt, at)
      select name, "group", task, 0, '{"key":"job.error.cutOff"}', createdAt, createdAt from job`,
  ])
    inDatabase(stored.file, statement);
  const shop = await startShop({ location: onPostgres() ? await copiedToPostgres(stored.file) : stored });
  const signedIn = await shop.anonymous.call(session.signIn, { username: 'admin', password: demoPassword });
  const admin = clientOver(shop.send, signedIn.access_token);

  expect((await admin.call(users.list, { pending: true })).rows).toMatchObject([{ userName: 'newcomer' }]);
  const [job] = (await admin.call(jobs.list, { invokeTarget: 'purgeExpired' })).rows;
  await admin.call(jobs.edit, { ...job, jobName: 'Tidy up' });
  expect((await admin.call(jobLog.list, { jobId: job.jobId })).rows).toMatchObject([{ jobName: 'Tidy up' }]);
});
