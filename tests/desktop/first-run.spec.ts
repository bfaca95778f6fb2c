import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import keytar from 'keytar';
import { button, openPage, pageArea, row, signInByForm, slot, submitDialog } from '../support/console';
import { answerFolderDialog, filesHolding, longOnly, test } from '../support/desktop';
import { freePort } from '../support/ports';
import { captchaAnswer, runCli, startServerProcess } from '../support/server-process';

test('an empty factory gets from nothing to a first take using only the window', async ({ desktop }) => {
  longOnly();
  const { app, page } = await desktop.launch();
  const blocked = join(desktop.folder, 'a file');
  const folder = join(desktop.folder, '工厂 数据');
  writeFileSync(blocked, '');

  await page.getByText('Start an empty factory').click();
  await answerFolderDialog(app, join(blocked, 'data'));
  await button(page, 'Choose folder…').click();
  await expect(page.locator('code')).toContainText('a file');
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText(/The data folder .*a file.* cannot be written/);
  expect(
    existsSync(join(desktop.profile, 'settings.json')) && filesHolding(desktop.profile, '"factory"').length > 0,
  ).toBe(false);

  await answerFolderDialog(app, folder);
  await button(page, 'Choose folder…').click();
  await expect(page.locator('code')).toHaveText(folder);
  await button(page, 'Continue').click();
  await expect(page.getByRole('note')).toContainText('No second disk was found');
  await button(page, 'Choose…').click();
  await expect(page.getByRole('note')).toContainText('is on the same disk as the data');
  await page.getByLabel('Company name').fill('Acme');
  await page.getByLabel('Full name').fill('Pat');
  await page.getByLabel('Password', { exact: true }).fill('first-password');
  await page.getByLabel('Password again').fill('other-password');
  await button(page, 'Create').click();
  await expect(page.getByText('The two passwords differ')).toBeVisible();
  await page.getByLabel('Password again').fill('first-password');
  await button(page, 'Create').click();

  async function signOut() {
    await button(page, 'Pat').click();
    await page.getByRole('menuitem', { name: 'Log out' }).click();
    await button(page, 'OK').click();
  }
  await test.step('the founder is signed in at once, and signs in like anyone else afterwards', async () => {
    await expect(page.getByText('First steps')).toBeVisible();
    await signOut();
    await page.getByLabel('Remember password').check();
    await signInByForm(page, 'admin', 'first-password', () => captchaAnswer(join(folder, 'factory.sqlite')));
  });

  await openPage(page, 'Alarms');
  await expect(row(page, 'No second backup')).toBeVisible();

  async function addBy(entry: string, values) {
    await openPage(page, entry);
    await button(pageArea(page), 'Add').first().click();
    await submitDialog(page, values);
  }
  await addBy('Categories', { 'Category name': 'Drills' });
  await addBy('Brands', { 'Brand name': 'Sharp', Contact: '555 0100' });
  const references = { Category: { choose: 'Drills' }, Brand: { choose: 'Sharp' } };
  await addBy('Products', {
    'Product name': 'Twist drill',
    Specification: 'D8',
    ...references,
    Price: 9.5,
    Supplier: 'Dealer',
  });
  await addBy('Cabinets', { 'Cabinet name': 'First', 'Serial number': 'C-1' });

  await button(page, 'Slots').click();
  await slot(page, 'A1').dragTo(slot(page, 'B2'));
  await expect(page.getByText('4 slots selected')).toBeVisible();
  await button(page, 'Bind').click();
  await submitDialog(page, { Product: { choose: 'Twist drill' } });
  await slot(page, 'B2').click();
  await button(page, 'Load').click();
  await submitDialog(page, { Quantity: 8 });
  await button(page, 'Take').click();
  await submitDialog(page);
  await expect(slot(page, 'B2')).toContainText('7/10');
  await expect(page.getByText('Twist drill × 1')).toBeVisible();

  await test.step('signing out erases the token, and the password comes back from the key store alone', async () => {
    await signOut();
    await expect(page.getByLabel('Password', { exact: true })).toHaveValue('first-password');
    await expect.poll(() => keytar.getPassword('toolcrib', 'local:factory')).toBeNull();
    await app.close();
    expect(filesHolding(desktop.folder, 'first-password')).toEqual([]);
  });

  await test.step('a data folder that has gone is reported, not replaced by an empty factory', async () => {
    renameSync(folder, `${folder} moved`);
    const { page: again } = await desktop.launch();
    await expect(again.getByRole('alert')).toContainText(`No factory was found in ${folder}`);
    expect(existsSync(folder)).toBe(false);
  });
});

test('the app connects to a server after a test, and the choice can be changed from the sign-in page', async ({
  desktop,
}) => {
  longOnly();
  const data = join(desktop.folder, 'server');
  await runCli(['admin', '--data', data], { TOOLCRIB_ADMIN_PASSWORD: 'remote-password' }).ended;
  const server = await startServerProcess(['--data', data, '--no-captcha']);
  const strangerPort = await freePort();
  const stranger = createServer((_request, response) => response.end('<html>A printer</html>')).listen(
    strangerPort,
    '127.0.0.1',
  );
  try {
    const { page } = await desktop.launch();
    await page.getByText('Connect to a server').click();
    async function testAddress(address: string, answer: string) {
      await page.getByLabel('Server address').fill(address);
      await page.getByRole('button', { name: 'Test connection' }).click();
      await expect(page.getByRole('alert')).toContainText(answer);
    }
    await testAddress('ftp://', "Enter the server's address");
    await testAddress(`127.0.0.1:${await freePort()}`, 'refused the connection');
    await testAddress(`127.0.0.1:${strangerPort}`, 'not a server of this platform');
    await testAddress(new URL(server.url).host, 'Connected.');
    await button(page, 'Continue').click();

    await expect(page.getByText(server.url)).toBeVisible();
    await signInByForm(page, 'admin', 'remote-password');
    await expect(page.getByText('First steps')).toBeVisible();
    expect(await keytar.getPassword('toolcrib', server.url)).toBeTruthy();

    await server.stop();
    await expect(page.getByText('The connection to the server is lost')).toBeVisible();
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('Backend interface connection error');
    await page.getByRole('link', { name: 'Change' }).click();
    await page.getByText('Start an empty factory').click();
    await button(page, 'Continue').click();
    await expect(page.getByText('Create the administrator')).toBeVisible();
  } finally {
    stranger.close();
    await server.stop();
  }
});

test('an unreadable settings file is set aside, and the app starts with a notice', async ({ desktop }) => {
  mkdirSync(desktop.profile);
  writeFileSync(join(desktop.profile, 'settings.json'), '{"connection": {"ki\0\0\0');

  const { page } = await desktop.launch();

  await expect(page.getByText('The settings file could not be read')).toBeVisible();
  await expect(page.getByText('How do you want to start?')).toBeVisible();
  expect(readdirSync(desktop.profile).filter((name) => name.startsWith('settings.unreadable'))).toHaveLength(1);
});
