import { expect, type Page } from '@playwright/test';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { pairedDevices, pins } from '@shared/system/pairing';
import { configuration } from '@shared/system/configuration';
import { seriousFindings } from '../support/page-audit';
import { test } from '../support/browser';
import { button, dialog, row, submitDialog } from '../support/console';
import { chooseDenseWall } from '../support/dense-wall';
import { inDatabase } from '../support/server-process';

const codeOn = async (device: Page) => {
  await expect(device.locator('.pairing-code')).toHaveText(/^\d{3} \d{3}$/);
  return device.locator('.pairing-code').innerText();
};

test("a TV's browser pairs by its code, outlasts the server and a reload, and shows a new code once revoked", async ({
  page,
  browser,
  demo,
}) => {
  const tv = await (await browser.newContext({ locale: 'en-GB' })).newPage();
  await tv.goto(`${demo.url}/bind`);
  const code = await codeOn(tv);
  await tv.screenshot({ path: test.info().outputPath('code.png') });

  await demo.open(page, '/kanban/devices', 'supervisor');
  await button(page, 'Pair a device').first().click();
  await expect(dialog(page)).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('pair.png') });
  await submitDialog(page, { Code: code, Name: 'Hall TV' });
  const scene = tv.locator('.wall-scene h2');
  await expect(scene).toBeVisible();
  await expect(row(page, 'Hall TV')).toContainText('127.0.0.1');

  // Its scripts fail to load once, as when the network drops during a reload.
  await tv.route(/Unattended/, (route) => route.abort());
  await tv.reload();
  await expect(tv.getByText('Something went wrong')).toBeVisible();
  await tv.unrouteAll();
  await expect(scene).toBeVisible();
  await demo.stop();
  inDatabase(demo.file, "update parameter set value = 'Renamed' where key = 'sys.company.shortName'");
  await demo.start();
  await expect(tv.getByText(/^Renamed/)).toBeVisible();

  await button(row(page, 'Hall TV'), 'Revoke').click();
  await dialog(page).locator('.ant-btn-primary').click();
  expect(await codeOn(tv)).not.toBe(code);
  await expect(tv.getByRole('dialog')).toHaveCount(0);
});

test('at a self-service counter a worker scans a badge, types a PIN, takes a tool, reports output and is signed out', async ({
  page,
  demo,
}) => {
  const admin = await demo.as('admin');
  for (const [key, configValue] of [
    ['needsPin', 'true'],
    ['idleSeconds', '12'],
  ]) {
    const [parameter] = (await admin.call(configuration.list, { configKey: `cutter.counter.${key}` })).rows;
    await admin.call(configuration.edit, { ...parameter, configValue });
  }
  const [worker] = inDatabase(
    demo.file,
    `select u.id, u.badge, u.nickName from productionPlan p join productionOrder o on o.id = p.orderId
      join orderStep s on s.id = p.stepId join user u on u.id = p.operatorId
      where o.status = 2 and s.sequence = 1 and p.good + 5 < p.quantity and p.startAt < unixepoch() * 1000`,
  );
  const [{ label }] = inDatabase(
    demo.file,
    `select c.serialNumber || '/' || s.position as label from slot s join cabinet c on c.id = s.cabinetId join product p on p.id = s.productId
      where s.orgId is null and c.usage = 'public' and p.marked = 0 and s.blocked = 0 and s.enabled = 1 and s.onHand > 3 and not exists (
        select 1 from tool where place = 'slot' and placeId = s.id and (condition <> 'new' or frozen or reservedFor is not null))`,
  );
  await admin.call(pins.reset, { userId: Number(worker.id), pin: '2468' });
  const scan = async (text: unknown) => {
    await page.keyboard.type(String(text));
    await page.keyboard.press('Enter');
  };

  await page.goto(`${demo.url}/counter`);
  await admin.call(pairedDevices.pair, {
    kind: 'counter',
    pairingSecret: await codeOn(page),
    name: 'Night counter',
    orgId: 1,
  });
  await expect(page.getByLabel('Scan your badge')).toBeFocused();
  await scan('nobody');
  await expect(page.getByRole('alert')).toContainText('not known');
  await page.screenshot({ path: test.info().outputPath('badge.png') });
  expect(await seriousFindings(page, 'main')).toEqual([]);
  // The worker before has walked away without signing out.
  await admin.call(pins.reset, { userId: 1, pin: '1111' });
  await scan('B1001');
  await expect(page.getByLabel('Type your PIN')).toBeFocused();
  await scan('1111');
  await expect(page.locator('.counter input').first()).toBeFocused();
  await scan(worker.badge);
  await expect(page.getByLabel('Type your PIN')).toBeFocused();
  await scan('2468');

  await expect(page.locator('.counter input').first()).toBeFocused();
  await scan(label);
  await expect(button(page, 'Book (Enter)')).toBeEnabled();
  await page.screenshot({ path: test.info().outputPath('desk.png') });
  await page.route('**/tool/take', (route) => setTimeout(() => void route.continue(), 1000));
  await page.keyboard.press('Enter');
  await page.keyboard.press('F12');
  await expect(page.getByLabel('Scan your badge')).toBeFocused();
  await scan(worker.badge);
  await expect(page.getByLabel('Type your PIN')).toBeFocused();
  await scan('2468');
  await expect(page.locator('.counter input').first()).toBeFocused();
  await expect
    .poll(async () => (await admin.call(movements.list)).rows[0])
    .toMatchObject({ action: 'take', actorName: worker.nickName });

  await page.keyboard.press('F10');
  await button(page, 'Drawing').first().click();
  await expect(page.locator('.file-overview canvas')).toBeVisible();
  // Their dialogs would be a way out of the locked window.
  await expect(dialog(page).getByRole('button', { name: /^(Print|Save)$/ })).toHaveCount(0);
  await dialog(page).locator('.ant-modal-close').click();
  await button(page, 'Report output').first().click();
  await expect(dialog(page).getByLabel('Good')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('report.png') });
  await submitDialog(page, { Good: 1 });

  await expect(page.getByLabel('Scan your badge')).toBeFocused({ timeout: 30_000 });
  await expect(page.getByText(String(worker.nickName))).toHaveCount(0);
  await expect.poll(() => inDatabase(demo.file, 'select id from session where deviceId is not null')).toEqual([]);
});

test('a wall that is updated again and again keeps no more nodes or listeners than at first', async ({
  page,
  demo,
}) => {
  const admin = await demo.as('admin');
  const { token } = await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId: 1 });
  await page.context().addCookies([{ name: 'Device-Token-screen', value: token, url: demo.url }]);
  await chooseDenseWall(admin);
  await page.goto(`${demo.url}/bind`);
  await expect(page.locator('[data-headline=output] b')).toBeVisible();
  const { id: slotId } = (await admin.call(slots.list, { state: 'normal' })).rows[0];
  const inspector = await page.context().newCDPSession(page);

  async function countsAfter(updates: number) {
    for (let done = 0; done < updates; done += 2) {
      for (const route of [tools.take, loading.load])
        await Promise.all([page.waitForResponse('**/kanban/wall*'), admin.call(route, { slotId, quantity: 1 })]);
    }
    await inspector.send('HeapProfiler.collectGarbage');
    return inspector.send('Memory.getDOMCounters');
  }
  const [first, later] = [await countsAfter(10), await countsAfter(100)];

  // The lists turn their pages meanwhile, and those differ in length.
  expect(later.nodes).toBeLessThan(first.nodes * 1.3);
  expect(later.jsEventListeners).toBeLessThan(first.jsEventListeners + 50);
});
