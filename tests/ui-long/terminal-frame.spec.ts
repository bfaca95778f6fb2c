import { dirname } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { badges } from '@shared/system/badges';
import { demoPassword } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { photoOf, test as withCamera } from '../support/camera';
import { button, dialog, fillDialog, row, signInByForm, submitDialog } from '../support/console';
import { seriousFindings } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { captchaAnswer, inDatabase, startServerProcess } from '../support/server-process';
import { openTerminal, phone, tap, tapNumber, tapTab } from '../support/terminal';

/** Under this name the test's server is not localhost, so its pages have what plain HTTP has: no camera. */
const networkName = 'factory.test';
const overNetwork = (url: string) => url.replace('127.0.0.1', networkName);

const test = withCamera.extend({
  launchOptions: [
    ({ launchOptions: { args = [], ...rest } }, use) =>
      use({ ...rest, args: [...args, '--no-proxy-server', `--host-resolver-rules=MAP ${networkName} 127.0.0.1`] }),
    { scope: 'worker' },
  ],
});
test.use(phone);

const desk = { viewport: { width: 1366, height: 768 }, hasTouch: false, isMobile: false };
const shoot = (page: Page, name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const title = (page: Page) => page.getByRole('heading', { level: 1 });

test('a phone signs in with the verification code, stays signed in, and is told when it is put out', async ({
  page,
  demo,
}) => {
  await demo.stop();
  const server = await startServerProcess(['--data', dirname(demo.file), '--demo']);
  async function signIn(password: string) {
    await page.getByLabel('Password').fill(password);
    await expect(page.locator('.captcha img')).toBeVisible();
    await page.getByLabel('Verification code').fill(captchaAnswer(demo.file));
    await tap(page, 'Sign in');
  }
  try {
    await page.goto(`${server.url}/terminal/me`);
    await page.getByLabel('User name or phone').fill('operator');
    await expect(page.locator('.captcha img')).toBeVisible();
    const renewed = page.waitForResponse('**/api/code');
    await signIn('not the password');
    await expect(page.getByRole('alert')).toContainText('The name or password is wrong');
    await renewed;
    await shoot(page, 'sign-in');
    expect(await seriousFindings(page, 'body')).toEqual([]);
    await signIn(demoPassword);
    await expect(title(page)).toHaveText('Me');
  } finally {
    await server.stop();
    await demo.start();
  }

  await openTerminal(page, demo);
  await page.reload();
  await tapTab(page, 'Me');
  await tap(page, /^Language/);
  await tap(page, '简体中文');
  await tap(page, '返回');
  await expect(title(page)).toHaveText('我的');
  await shoot(page, 'me');

  const { userId } = (await (await demo.as('operator')).call(session.info)).user;
  await (await demo.as('admin')).call(users.resetPassword, { userId, password: 'Another-pass-77' });
  await expect(page.getByRole('alert')).toContainText('登录');
  await expect(page.getByLabel('账号或手机号')).toHaveValue('operator');
  await shoot(page, 'signed-out');
});

test('a label is read by the camera, a photo, a scanner or the keyboard, and every mishap says what to do', async ({
  page,
  demo,
  camera,
}) => {
  const { deptId } = (await (await demo.as('operator')).call(session.info)).user;
  const { rows } = await (await demo.as('admin')).call(machines.list);
  const [first, second] = rows.filter(({ orgId }) => orgId === deptId);
  await camera.show('https://example.com/pay?to=someone');
  await openTerminal(page, demo, 'operator', '/scan');
  await expect(page.getByRole('alert')).toContainText("not one of this factory's");
  await shoot(page, 'foreign');
  expect(await seriousFindings(page, 'body')).toEqual([]);

  await camera.show(first.code);
  await page.reload();
  await expect(title(page)).toHaveText(first.name);

  await page.goto(`${demo.url}/terminal/me`);
  await expect(title(page)).toHaveText('Me');
  await camera.show('');
  await (await keysOf(page)).scan(second.code);
  await expect(title(page)).toHaveText(second.name);

  await page.addInitScript(() => {
    MediaDevices.prototype.getUserMedia = () => Promise.reject(new DOMException('Denied', 'NotAllowedError'));
  });
  await page.goto(`${demo.url}/terminal/scan`);
  await expect(page.getByText('The camera is not allowed. Allow it')).toBeVisible();
  await shoot(page, 'refused');
  await page.getByLabel('Or type the code').fill(first.code.toLowerCase());
  await tap(page, 'OK');
  await expect(title(page)).toHaveText(first.name);

  await openTerminal(page, { url: overNetwork(demo.url) }, 'operator', '/scan');
  const photo = page.getByLabel('Take a photo of the code');
  await photo.setInputFiles(await photoOf(''));
  await expect(page.getByRole('alert')).toContainText('No code was found in the photo');
  await shoot(page, 'photo');
  await photo.setInputFiles(await photoOf(second.code));
  await expect(title(page)).toHaveText(second.name);
});

test('a tablet is paired to a machine, takes badges, signs out whoever leaves, and forgets once revoked', async ({
  page: tablet,
  browser,
  demo,
  camera,
}) => {
  const admin = await demo.as('admin');
  const { userId, nickName, deptId } = (await (await demo.as('operator')).call(session.info)).user;
  const [machine] = (await admin.call(machines.list)).rows.filter(({ orgId }) => orgId === deptId);
  await tablet.clock.install();
  await tablet.goto(`${demo.url}/terminal`);
  await tap(tablet, 'Pair as a shared tablet');
  const code = await tablet.getByText(/^\d{3} \d{3}$/).innerText();
  await shoot(tablet, 'code');

  const page = await browser.newPage(desk);
  await demo.open(page, '/kanban/devices');
  await button(page, 'Pair a device').first().click();
  await fillDialog(page, { Code: code, Kind: { choose: 'Shop-floor tablet' }, Name: 'Tablet 1' });
  await fillDialog(page, { Machine: { choose: machine.name } });
  await shoot(page, 'pair');
  await submitDialog(page);
  await expect(row(page, 'Tablet 1')).toContainText(machine.name);
  await shoot(page, 'devices');
  await expect(tablet.getByText('Scan your badge')).toBeVisible();
  await shoot(tablet, 'badge');

  const [{ badge }] = inDatabase(demo.file, 'select badge from user where id = ?', userId);
  await (await keysOf(tablet)).scan(String(badge));
  await tapNumber(tablet, '0000');
  await tap(tablet, 'Sign in');
  await expect(tablet.getByRole('alert')).toContainText('The PIN is wrong');
  await tapNumber(tablet, '1234');
  await shoot(tablet, 'pin');
  await tap(tablet, 'Sign in');
  await expect(tablet.locator('.who')).toContainText(nickName);
  await expect(tablet.getByRole('main')).toContainText(machine.name);
  await expect(tablet.getByRole('progressbar')).toHaveCount(0);
  await shoot(tablet, 'tablet-home');

  await tablet.clock.fastForward('09:00');
  await tapTab(tablet, 'Me');
  await tablet.clock.fastForward('09:00');
  await expect(title(tablet)).toHaveText('Me');
  await tablet.clock.fastForward('01:30');
  await expect(tablet.getByText('Scan your badge')).toBeVisible();
  await expect.poll(() => inDatabase(demo.file, 'select id from session where deviceId is not null')).toEqual([]);

  await camera.show((await admin.call(badges.issue, { userIds: [userId], replace: true })).people[0].code ?? '');
  await tap(tablet, 'Scan with the camera');
  await expect(tablet.locator('.who')).toContainText(nickName);
  await expect(tablet.getByRole('main')).toContainText(machine.name);

  await button(row(page, 'Tablet 1'), 'Revoke').click();
  await dialog(page).locator('.ant-btn-primary').click();
  await expect(tablet.getByLabel('Password')).toBeVisible();
});

test("the console shows the terminal's address as a phone reaches it, and prints every machine's label", async ({
  browser,
  demo,
}) => {
  const page = await browser.newPage(desk);
  const url = overNetwork(demo.url);
  await page.goto(`${url}/catalogue/machines`);
  await signInByForm(page, 'admin', demoPassword);
  await button(page, 'Print labels').click();
  const { rows } = await (await demo.as('admin')).call(machines.list, { pageSize: 100 });
  await expect(dialog(page).locator('.label')).toHaveCount(rows.filter(({ enabled }) => enabled).length);
  await shoot(page, 'labels');
  await dialog(page).getByRole('button', { name: 'Close' }).last().click();

  await button(page, 'App download').click();
  await expect(dialog(page).getByRole('img', { name: 'QR code for the Shop-floor terminal' })).toBeVisible();
  await expect(dialog(page).getByRole('link')).toHaveText(`${url}/terminal`);
  await shoot(page, 'app-download');
});
