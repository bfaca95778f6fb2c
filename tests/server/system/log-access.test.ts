import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { jobs } from '@shared/system/jobs';
import { operationLog } from '@shared/system/logs';
import { startShop } from '../../support/shop';

test("a reader with a limited scope sees what a colleague did, but not what they sent, which may be anyone's data", async () => {
  const shop = await startShop();
  const reader = await shop.given.user({ permissions: ['system:operlog:list', 'cutter:brand:add'], dataScope: '3' });
  await shop.admin.call(brands.add, { name: 'Theirs', contact: '1', sort: 0, pwd: 'misnamed' } as never);
  await reader.call(brands.add, { name: 'Mine', contact: '1', sort: 0 });
  const sent = async (client, filter = {}) =>
    (await client.call(operationLog.list, filter)).rows.map(({ operParam }) => operParam);

  expect(await sent(reader)).toEqual([expect.stringContaining('Mine'), '']);
  expect(await sent(shop.admin)).toEqual([expect.stringContaining('Mine'), '{"name":"Theirs","contact":"1","sort":0}']);
});

test('a job purges a log only for someone who could clear that whole log', async () => {
  const shop = await startShop();
  const managing = ['list', 'add', 'edit', 'changeStatus'].map((action) => `monitor:job:${action}`);
  const withRemove = [...managing, 'system:operlog:remove'];
  const form = {
    jobName: 'Short memory',
    invokeTarget: 'toolcrib.purgeOperationLog(30)',
    cronExpression: '0 0 1 * * ?',
  };
  const { jobId } = await (await shop.given.user({ permissions: withRemove })).call(jobs.add, form);

  for (const options of [{ permissions: managing }, { permissions: withRemove, dataScope: '3' as const }]) {
    const user = await shop.given.user(options);
    expect(await user.attempt(jobs.add, { ...form, jobName: 'Another' })).toMatchObject({ code: 403 });
    expect(await user.attempt(jobs.edit, { ...form, jobId })).toMatchObject({ code: 403 });
    expect(await user.attempt(jobs.run, { jobId })).toMatchObject({ code: 403 });
    expect(await user.attempt(jobs.changeStatus, { jobId, status: '0' })).toMatchObject({ code: 403 });
  }
});
