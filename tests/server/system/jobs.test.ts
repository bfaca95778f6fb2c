import { expect, test } from 'vitest';
import { imageUrl } from '@shared/core/api/values';
import { alarms } from '@shared/alarms/alarms';
import { brands } from '@shared/catalogue/brands';
import { files } from '@shared/core/files';
import { jobLog, jobs, mostRuns } from '@shared/system/jobs';
import { builtInParameters } from '@shared/system/parameters';
import { day, hour, minute } from '@shared/core/time';
import { endpoints, modules } from '@server/app/modules';
import { pictureColumns } from '@server/system/jobs/purge';
import { createScheduler } from '@server/system/jobs/scheduler';
import { tasksOf } from '@server/system/declarations';
import { startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const hourly = { jobName: 'Hourly', invokeTarget: 'toolcrib.purgeExpired', cronExpression: '0 0 * * * ?' };
const stockJob = { ...hourly, invokeTarget: 'toolcrib.checkStock' };

/** A factory whose only job is this one, switched on. */
async function shopWith(form = {}) {
  const shop = await startShop();
  await shop.db.deleteFrom('job').execute();
  const { jobId } = await shop.admin.call(jobs.add, { ...hourly, ...form });
  await shop.admin.call(jobs.changeStatus, { jobId, status: '0' });
  return { ...shop, jobId };
}

/** Lets the scheduler work until nothing is left to run at this moment. */
async function settle({ scheduler, db }: Shop) {
  do {
    await scheduler.tick();
    await scheduler.idle();
  } while (await db.selectFrom('jobRun').select('id').where('startedAt', 'is', null).executeTakeFirst());
}

const runsLogged = async ({ db }: Shop) => (await db.selectFrom('jobLog').select('id').execute()).length;

async function runsAfter(shop: Shop, time: number) {
  const before = await runsLogged(shop);
  shop.clock.advance(time);
  await settle(shop);
  return (await runsLogged(shop)) - before;
}

/** Another server's scheduler, whose long reads end only when told or stopped. */
function slowServer(shop: Shop) {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const scheduler = createScheduler(shop.services, (_, signal) => {
    signal.addEventListener('abort', reject);
    return promise;
  });
  function finish() {
    resolve({ slots: 0, tools: 0, movements: 0, differences: [] });
    return scheduler.idle();
  }
  return { ...scheduler, finish };
}

test('a new factory has every task scheduled, and a job that was deleted does not come back', async () => {
  const shop = await startShop();
  const { rows } = await shop.admin.call(jobs.list, { status: '0', jobGroup: 'SYSTEM' });
  expect(rows).toHaveLength(tasksOf({ modules }).length);
  expect(rows[0]).toMatchObject({
    jobName: 'Check stock against the ledger',
    invokeTarget: 'toolcrib.checkStock',
    nextValidTime: '2026-03-11 02:00:00',
  });
  expect((await shop.admin.call(jobs.tasks)).map(({ name }) => name)).toEqual(
    rows.map(({ invokeTarget }) => invokeTarget.replace(/\(\d+\)/, '')),
  );

  await shop.admin.call(jobs.edit, { ...rows[0], remark: 'Kept' });
  const inChinese = await shop.admin.call(jobs.list, { jobName: '核对' }, { 'accept-language': 'zh-CN' });
  expect(inChinese.rows).toMatchObject([{ jobId: rows[0].jobId, remark: 'Kept' }]);

  await shop.admin.call(jobs.remove, { ids: [rows[0].jobId] });
  const again = await startShop({ location: shop.database.location });
  expect((await again.admin.call(jobs.list, {})).total).toBe(tasksOf({ modules }).length - 1);
});

test('a job is added paused, and bad input is refused under its field', async () => {
  const { admin, given } = await startShop();
  const job = await admin.call(jobs.add, { ...hourly, invokeTarget: 'toolcrib.purgeJobLog(30L)', status: '0' });
  expect(await admin.call(jobs.get, { id: job.jobId })).toMatchObject({
    status: '1',
    nextValidTime: null,
    invokeTarget: 'toolcrib.purgeJobLog(30)',
    concurrent: '1',
  });

  for (const [field, value, cause] of [
    ['jobName', 'Hourly', 'already in use'],
    ['jobName', 'Purge unused pictures', 'already in use'],
    ['invokeTarget', "ryTask.ryParams('ry')", 'not a built-in task'],
    ['invokeTarget', 'toolcrib.constructor', 'not a built-in task'],
    ['invokeTarget', 'toolcrib.purgeExpired(3)', 'takes no argument'],
    ['invokeTarget', 'toolcrib.purgeOperationLog', 'from 30 to 3650'],
    ['invokeTarget', 'toolcrib.purgeOperationLog(29)', 'from 30 to 3650'],
    ['cronExpression', '0 2 * * *', 'not 5'],
    ['cronExpression', '0 0 25 * * ?', '“25” is not valid as the hour'],
    ['cronExpression', '0 0 2 30 2 ?', 'never fire'],
  ]) {
    const { fields } = await admin.attempt(jobs.add, { ...hourly, jobName: 'Other', [field]: value });
    expect(fields).toEqual({ [field]: expect.stringContaining(cause) });
  }

  const editor = await given.user({ permissions: ['monitor:job:edit'] });
  expect(await editor.attempt(jobs.edit, { ...job, status: '0' })).toMatchObject({ code: 403 });
  expect(await admin.call(jobs.edit, { ...job, status: '0' })).toMatchObject({ nextValidTime: '2026-03-10 11:00:00' });
  expect(await admin.attempt(jobs.edit, job)).toMatchObject({ error: 'common.error.stale' });
  expect(readSheet(await admin.download(jobs.export, { invokeTarget: 'JobLog(30)' })).rows).toMatchObject([
    { 'Job name': 'Hourly', Status: 'Scheduled' },
  ]);
});

test('a job runs when due and when asked, and a pause is not made up', async () => {
  const shop = await shopWith({ misfirePolicy: '1' });
  const { admin, jobId } = shop;
  expect([await runsAfter(shop, hour - 1000), await runsAfter(shop, 1000), await runsAfter(shop, 1000)]).toEqual([
    0, 1, 0,
  ]);

  await admin.call(jobs.changeStatus, { jobId, status: '1' });
  expect(await runsAfter(shop, 3 * hour)).toBe(0);
  await admin.call(jobs.run, { jobId, jobGroup: 'DEFAULT' });
  expect(await runsAfter(shop, 0)).toBe(1);
  await admin.call(jobs.changeStatus, { jobId, status: '0' });
  expect(await runsAfter(shop, 0)).toBe(0);
  expect(await admin.call(jobs.get, { id: jobId })).toMatchObject({
    nextValidTime: '2026-03-10 15:00:00',
    lastOutcome: 'succeeded',
  });
});

test.each([
  ['each', '1', [3, mostRuns, 1]],
  ['once', '2', [1, 1, 1]],
  ['never', '3', [0, 0, 1]],
])('missed runs are made up %s', async (_, misfirePolicy, expected) => {
  const shop = await shopWith({ misfirePolicy });
  const runs = [await runsAfter(shop, 3.5 * hour), await runsAfter(shop, 30 * day), await runsAfter(shop, hour / 2)];
  expect(runs).toEqual(expected);
});

test('a schedule follows a change of time zone, and a clock that is put right', async () => {
  const shop = await shopWith({ cronExpression: '0 0 12 * * ?' });
  await shop.act(async ({ tx, changed }) => {
    const { key } = builtInParameters.timeZone;
    await tx.updateTable('parameter').set({ value: 'Asia/Tokyo' }).where('key', '=', key).execute();
    changed('parameter');
  });
  expect([await runsAfter(shop, 0), await runsAfter(shop, hour)]).toEqual([0, 1]);

  await runsAfter(shop, 400 * day);
  expect([await runsAfter(shop, -400 * day), await runsAfter(shop, day)]).toEqual([0, 1]);
});

test('a job runs once with two servers on one database', async () => {
  const first = await shopWith({ concurrent: '0', misfirePolicy: '1' });
  const second = await startShop({ location: first.database.location });
  for (let round = 1; round <= 5; round += 1) {
    for (const { clock } of [first, second]) clock.advance(hour);
    await first.admin.call(jobs.run, { jobId: first.jobId });
    await Promise.all([settle(first), settle(second)]);
    expect(await runsLogged(first)).toBe(2 * round);
  }
});

test('runs overlap only where that is allowed, and a long one is not taken for dead', async () => {
  const shop = await shopWith(stockJob);
  const { admin, jobId } = shop;
  const slow = slowServer(shop);
  for (let round = 0; round < 3; round += 1) {
    shop.clock.advance(hour);
    await slow.tick();
    await shop.scheduler.tick();
  }
  const underWay = async () => (await shop.db.selectFrom('jobRun').select('id').execute()).length;
  expect([await underWay(), await runsLogged(shop)]).toEqual([1, 0]);
  expect(await admin.attempt(jobs.run, { jobId })).toMatchObject({ error: 'job.error.stillRunning' });
  expect(await admin.attempt(jobs.remove, { ids: [jobId] })).toMatchObject({ error: 'job.error.inUse' });

  await admin.call(jobs.edit, { ...stockJob, jobId, concurrent: '0' });
  await slow.tick();
  expect(await underWay()).toBe(2);
  await slow.finish();
  expect([await underWay(), await runsLogged(shop)]).toEqual([0, 2]);
});

test('a run that a crash or a shutdown cuts off fails, and frees its job', async () => {
  const shop = await shopWith(stockJob);
  const messages = async () => (await shop.admin.call(jobLog.list, { status: '1' })).rows.map((row) => row.jobMessage);

  await shop.admin.call(jobs.run, { jobId: shop.jobId });
  await slowServer(shop).tick();
  expect([await runsAfter(shop, minute), await runsAfter(shop, 2 * minute)]).toEqual([0, 1]);
  expect(await messages()).toEqual([expect.stringContaining('cut off')]);

  await shop.admin.call(jobs.run, { jobId: shop.jobId });
  const slow = slowServer(shop);
  await slow.tick();
  await slow.stop();
  expect((await messages())[0]).toContain('shut down');
});

test('the stock check fails on a difference and changes nothing, and its log is read in any language', async () => {
  const shop = await shopWith(stockJob);
  const { admin } = shop;
  const slot = await shop.given.stockedSlot();
  await runsAfter(shop, hour);
  await shop.db.updateTable('slot').set({ onHand: 4 }).where('id', '=', slot.slotId).execute();
  await runsAfter(shop, hour);

  const { rows } = await admin.call(jobLog.list, { jobName: 'Hourly' });
  expect(rows).toMatchObject([
    { status: '1', exceptionInfo: expect.stringContaining('ledger: 1.'), createTime: '2026-03-10 12:00:00' },
    { status: '0', exceptionInfo: '', jobMessage: expect.stringContaining('tools: 5') },
  ]);
  expect(await slot.read()).toMatchObject({ onHand: 4 });
  expect((await admin.call(alarms.list, {})).rows).toMatchObject([{ kind: 'discrepancy', status: 'pending' }]);
  expect(await admin.call(jobs.get, { id: shop.jobId })).toMatchObject({ lastOutcome: 'failed' });
  const id = rows[0].jobLogId;
  expect((await admin.call(jobLog.get, { id }, { 'accept-language': 'zh-TW' })).jobMessage).toContain('1 處差異');
  expect(readSheet(await admin.download(jobLog.export, { status: '1' })).rows).toMatchObject([{ Result: 'Failed' }]);

  await shop.db.updateTable('slot').set({ onHand: 5 }).where('id', '=', slot.slotId).execute();
  await runsAfter(shop, hour);
  expect((await admin.call(alarms.list, {})).rows).toMatchObject([{ kind: 'discrepancy', status: 'automatic' }]);

  await admin.call(jobs.remove, { ids: [shop.jobId] });
  await admin.call(jobLog.remove, { ids: [id] });
  expect(await runsLogged(shop)).toBe(2);
  await admin.call(jobLog.clean);
  expect(await runsLogged(shop)).toBe(0);
});

test('the purges delete what is old, expired or unused, and nothing else', async () => {
  const shop = await startShop();
  const { db, clock } = shop;
  await db.deleteFrom('job').where('task', '=', 'checkStock').execute();
  const file = new File([Buffer.from('89504e470d0a1a0a', 'hex')], 'a.png');
  async function leaveTraces() {
    const admin = await shop.as(shop.admin.id);
    await db.insertInto('signInLog').values({ userName: 'a', ip: '', ok: 1, event: 'e', at: clock.now }).execute();
    const delivery = { notifier: 'a', way: 'email', orgId: shop.companyId, status: 'sent', at: clock.now } as const;
    await db.insertInto('delivery').values(delivery).execute();
    return { admin, url: (await admin.call(files.uploadImage, { file })).url };
  }
  const [used] = [await leaveTraces(), await leaveTraces()];
  await used.admin.call(brands.add, { name: 'B', contact: '1', sort: 0, logo: used.url });
  await runsAfter(shop, day);
  clock.advance(365 * day);
  const start = clock.now;
  const recent = await leaveTraces();
  await db.insertInto('captcha').values({ uuid: 'u', answer: '1', expiresAt: clock.now }).execute();
  await shop.as(shop.admin.id);
  await runsAfter(shop, 13 * hour);

  const pictures = await db.selectFrom('image').select('key').orderBy('createdAt').execute();
  expect(pictures.map(({ key }) => `/api/file/image/${key}`)).toEqual([used.url, recent.url]);
  for (const table of ['operationLog', 'signInLog', 'delivery'] as const)
    expect(await db.selectFrom(table).select('at').execute()).toEqual([{ at: start }]);
  expect(await db.selectFrom('jobLog').select(['at', 'ok']).distinct().execute()).toEqual([{ at: clock.now, ok: 1 }]);
  for (const table of ['session', 'captcha'] as const)
    expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
});

test('the purge of pictures knows every field that takes one', async () => {
  const columns = await pictureColumns((await startShop()).db);
  const fields = endpoints.flatMap(({ route }) =>
    Object.keys(route.input.shape).filter((name) => route.input.shape[name] === imageUrl),
  );
  expect(fields).toContain('logo');
  expect(columns.map(([, column]) => column)).toEqual(expect.arrayContaining(fields));
});

test("a renamed job's log still has its runs, and none of a job with a like name", async () => {
  const shop = await shopWith();
  const { admin, jobId } = shop;
  const other = await admin.call(jobs.add, { ...hourly, jobName: 'Tidy up twice' });
  for (const id of [jobId, other.jobId]) await admin.call(jobs.run, { jobId: id });
  await settle(shop);
  await admin.call(jobs.edit, { ...hourly, jobId, jobName: 'Tidy up', jobGroup: 'SYSTEM' });
  const logged = async (filters) => (await admin.call(jobLog.list, filters)).rows;

  expect(await logged({ jobId })).toMatchObject([{ jobId, jobName: 'Tidy up' }]);
  expect(await logged({ jobName: 'Tidy up', jobGroup: 'SYSTEM' })).toMatchObject([{ jobId }]);
  expect(await admin.call(jobs.options, { keyword: 'twice' })).toMatchObject([{ value: other.jobId }]);
  await admin.call(jobs.remove, { ids: [other.jobId] });
  expect(await logged({ jobName: 'twice' })).toMatchObject([{ jobId: null, jobName: 'Tidy up twice' }]);
});
