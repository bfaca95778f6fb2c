import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { inbox } from '@shared/alarms/inbox';
import { day, formatTime, hour } from '@shared/core/time';
import { machines } from '@shared/plant/machines';
import { jobRuns } from '@shared/production/job-runs';
import { orderActions } from '@shared/production/order-actions';
import { outputReports } from '@shared/production/output';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { demoPassword } from '@shared/system/demo';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { quickenSignIn, test as base, type Factory } from '../support/browser';
import { inDatabase, releaseOf } from '../support/server-process';
import { expectResult, openTerminal, phone, tap, tapNumber, tapTab } from '../support/terminal';

/** With `losing`, the next report reaches the server, and the Wi-Fi goes down before the answer is back. */
type Signal = 'up' | 'down' | 'hanging' | 'losing';

interface Wifi {
  url: string;
  set: (signal: Signal) => void;
}

/** A real link to break, since a browser's own offline mode can neither hang nor lose an answer. */
const test = base.extend<{ wifi: Wifi }>({
  async wifi({ empty }, use) {
    let signal: Signal = 'up';
    const link = createServer((near, reply) => {
      if (signal === 'down') return void near.socket.destroy();
      if (signal === 'hanging') return;
      const { method, headers, url } = near;
      const far = request(empty.url + url, { method, headers, agent: false }, (answer) => {
        if (signal === 'losing' && url === '/api/terminal/reports') return set('down');
        answer.on('error', () => reply.destroy()).pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers));
      });
      near.pipe(far.on('error', () => reply.destroy()));
      reply.on('close', () => far.destroy());
    });
    function set(next: Signal) {
      if (next === 'down' || signal === 'hanging') link.closeAllConnections();
      signal = next;
    }
    await once(link.listen(0, '127.0.0.1'), 'listening');
    await use({ url: `http://127.0.0.1:${(link.address() as AddressInfo).port}`, set });
    set('down');
    link.close();
  },
});

test.use(phone);

const wall = (instant: number) => formatTime(instant, 'Asia/Shanghai');

/** Wang runs 100 flanges on the lathe, and 40 shafts on the mill beside it. */
async function shopOf(factory: Factory) {
  const admin = await factory.as('admin');
  const { deptId } = (await admin.call(session.info, {})).user;
  const [{ roleId }] = (await admin.call(roles.list, { roleKey: 'operator' })).rows;
  for (const nickName of ['Wang', 'Li']) {
    const userName = nickName.toLowerCase();
    await admin.call(users.add, { userName, nickName, deptId, roleIds: [roleId], password: demoPassword });
    await quickenSignIn(factory.file, userName);
  }
  const wang = await factory.as('wang');
  const { userId: operatorId } = (await wang.call(session.info, {})).user;

  async function run(name: string, machine: string, quantity: number) {
    const { id: partId } = await admin.call(parts.add, { name, drawingNumber: name, operations: [{ name: 'Cut' }] });
    const asked = await admin.call(partRequestActions.add, { partId, quantity, dueDate: '2999-01-01' });
    const { id: orderId } = await admin.call(partRequestActions.accept, asked);
    const { id: machineId } = await admin.call(machines.add, { code: machine, name: machine, orgId: deptId });
    const [{ id: stepId }] = (await admin.call(productionPlans.sheet, { id: orderId })).steps;
    const times = { startAt: wall(Date.now() - hour), endAt: wall(Date.now() + day) };
    const { ids } = await admin.call(planning.add, {
      orderId,
      plans: [{ stepId, machineId, operatorId, quantity, ...times }],
    });
    await wang.call(jobRuns.start, { planId: ids[0] });
    return { orderId, planId: ids[0] };
  }
  await run('Shaft', 'Mill', 40);
  const flanges = await run('Flange', 'Lathe', 100);
  const booked = async () => (await admin.call(outputReports.list, {})).rows.toReversed();
  return { admin, wang, booked, ...flanges };
}

async function report(page: Page, good: number, tone: 'good' | 'warn' = 'warn') {
  await tap(page, 'Report output');
  await tapNumber(page, good);
  await tap(page, 'Send');
  await expectResult(page, tone, tone === 'good' ? 'Reported' : 'Kept, not sent yet');
}

const bar = (page: Page) => page.locator('.outbox-bar');
const progress = (page: Page) => page.locator('.job-progress');
const canReopen = (page: Page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => true));

async function signIn(page: Page, userName: string) {
  await page.getByLabel('User name or phone').fill(userName);
  await page.getByLabel('Password').fill(demoPassword);
  await tap(page, 'Sign in');
}

test('reports made without Wi-Fi outlast a reload, and are booked once and in order, from two tabs', async ({
  page,
  context,
  empty,
  wifi,
}) => {
  const { booked } = await shopOf(empty);
  await context.addInitScript(() => {
    const trueNow = Date.now;
    Date.now = () => trueNow() - 400 * 24 * 3_600_000;
  });
  await openTerminal(page, wifi, 'wang');
  await expect(progress(page)).toContainText('100 left');
  await canReopen(page);
  const began = wall(Date.now() - 5000);

  await test.step('the first one arrives, but its answer does not', async () => {
    wifi.set('losing');
    await report(page, 10);
    expect(await booked()).toHaveLength(1);
  });

  await test.step('the network hangs, and then is gone', async () => {
    wifi.set('hanging');
    await report(page, 20);
    await page.reload();
    await expect(progress(page)).toContainText('70 left');
    wifi.set('down');
    await report(page, 30);
    await tap(page, 'Finish');
    await tap(page, 'Finish anyway');
    await expectResult(page, 'bad', 'Check the Wi-Fi');
  });

  await test.step('a reload shows the job, the reports, and the other machine that was never opened', async () => {
    await page.reload();
    await expect(progress(page)).toContainText('40 left');
    await expect(bar(page)).toHaveText('Unsent reports: 3');
    await tap(page, /Shaft/);
    await report(page, 4);
    await bar(page).tap();
    await expect(page.getByRole('article').getByRole('heading')).toHaveText([
      '10 good',
      '20 good',
      '30 good',
      '4 good',
    ]);
  });

  const ended = wall(Date.now());
  const other = await context.newPage();
  await other.goto(`${wifi.url}/terminal`);
  await expect(bar(other)).toHaveText('Unsent reports: 4');
  await expect((await context.newPage()).goto(`${wifi.url}/index`), 'the console is not stored').rejects.toThrow();

  wifi.set('up');
  await expect(page.getByText('Every report is booked.')).toBeVisible();
  await expect(bar(other)).toBeHidden();
  await expect(progress(other)).toContainText('40 left');
  const reports = await booked();
  expect(reports.map(({ good }) => good)).toEqual([10, 20, 30, 4]);
  expect(reports.filter(({ endAt }) => endAt < began || endAt > ended)).toEqual([]);
  expect(reports[2].startAt).toBe(reports[1].endAt);
});

test('a kept report waits for its author, who is told of a refusal and corrects or discards it', async ({
  page,
  empty,
  wifi,
}) => {
  const { admin, booked, orderId, planId } = await shopOf(empty);
  // As over plain HTTP.
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker'));
  await openTerminal(page, wifi, 'wang');
  await expect(progress(page)).toContainText('100 left');
  wifi.set('down');
  for (const good of [5, 80, 7]) await report(page, good);
  await page.goto('about:blank');

  const now = wall(Date.now());
  await admin.call(reporting.report, { planId, good: 60, startAt: now, endAt: now });
  await admin.call(orderActions.pause, { id: orderId, reason: 'Drawing changed' });
  inDatabase(empty.file, `delete from session where userId = (select id from user where userName = 'wang')`);
  wifi.set('up');
  await page.goto(`${wifi.url}/terminal`);
  await expect(bar(page)).toHaveText('Unsent reports: 3. Wang must sign in here.');

  await test.step('the next person can neither send nor discard them', async () => {
    await signIn(page, 'li');
    await page.getByRole('link', { name: /Wang must sign in/ }).tap();
    await expect(page.getByText('It is sent when Wang signs in on this device.')).toHaveCount(3);
    await expect(page.getByRole('button', { name: 'Discard' })).toHaveCount(0);
    await tap(page, 'Back');
    await tapTab(page, 'Me');
    await tap(page, 'Sign out');
    expect(await booked()).toHaveLength(1);
  });

  await signIn(page, 'wang');
  await expect(bar(page)).toContainText('Refused reports: 3');
  await expectResult(page, 'bad', 'A kept report was refused');
  const wang = await empty.as('wang');
  await expect.poll(async () => (await wang.call(inbox.latest, {})).unread).toBe(3);
  await admin.call(orderActions.resume, { id: orderId });

  const card = (good: number) => page.getByRole('article').filter({ hasText: `${good} good` });
  await bar(page).tap();
  await expect(card(5)).toContainText('Paused');
  await card(5).getByRole('button', { name: 'Correct' }).tap();
  await tap(page, 'Send');
  await expectResult(page, 'good', 'Reported');

  await card(80).getByRole('button', { name: 'Correct' }).tap();
  await tap(page, 'Send');
  await expectResult(page, 'bad', '40 more');
  await tapNumber(page, 8);
  await tap(page, 'Send');
  await expectResult(page, 'good', 'Reported');

  await tap(page, 'Discard');
  await expect(card(7)).toContainText('These pieces will not be counted');
  await tap(page, 'Discard');
  await expect(page.getByText('Every report is booked.')).toBeVisible();
  await expect(bar(page)).toBeHidden();
  expect((await booked()).slice(1)).toMatchObject([
    { good: 5, operatorName: 'Wang', actorName: 'Wang' },
    { good: 8, operatorName: 'Wang', actorName: 'Wang' },
  ]);
});

test('with storage full a report is held in the page, and the stored terminal gives way to an upgrade', async ({
  page,
  empty,
  wifi,
}, info) => {
  const { booked } = await shopOf(empty);
  await openTerminal(page, wifi, 'wang');
  await expect(progress(page)).toContainText('100 left');
  await canReopen(page);

  await page.evaluate(() => {
    let filler = '';
    for (let size = 2 ** 23; size >= 1; size /= 2)
      try {
        localStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
  });
  await report(page, 1, 'good');
  wifi.set('down');
  await report(page, 2);
  await expect(bar(page)).toContainText('Storage is full. Keep this page open');
  wifi.set('up');
  await expect(bar(page)).toHaveText('Sent and booked: 1');
  expect(await booked()).toMatchObject([{ good: 1 }, { good: 2 }]);
  await page.evaluate(() => localStorage.removeItem('filler'));

  wifi.set('down');
  await empty.stop();
  const release = releaseOf('99.0.0', info.outputPath());
  const inRelease = (path: string) => join(release, 'renderer', path);
  const html = readFileSync(inRelease('terminal.html'), 'utf8');
  const [, script] = /type="module"[^>]* src="([^"]+)"/.exec(html) ?? [];
  copyFileSync(inRelease(script), inRelease('assets/upgraded.js'));
  writeFileSync(inRelease('terminal.html'), html.replace(script, '/assets/upgraded.js'));
  await empty.start(release);

  const running = page.locator('script[type=module]');
  await page.reload();
  await expect(page.getByText('No connection')).toBeVisible();
  await expect(running).toHaveAttribute('src', script);
  wifi.set('up');
  await expect(running).toHaveAttribute('src', '/assets/upgraded.js');
  await expect(progress(page)).toContainText('97 left');
});
