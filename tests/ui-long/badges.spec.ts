import { expect } from '@playwright/test';
import { channels } from '@shared/alarms/channels';
import { pairedDevices } from '@shared/system/pairing';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { inDatabase } from '../support/server-process';

test('badges and PINs are printed in bulk, and each gets its owner in at a counter', async ({ page, demo }) => {
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  inDatabase(demo.file, "update user set pinHash = '' where userName = 'operator'");
  const admin = await demo.open(page, '/system/user');
  await button(page, 'Badges and PINs').click();
  await fillDialog(page, { PINs: true });
  await shot('form');
  const [answer] = await Promise.all([page.waitForResponse('**/user/badges'), button(dialog(page), 'Issue').click()]);
  const { people } = (await answer.json()).data;
  const operator = people.find(({ userName }) => userName === 'operator');
  await expect(dialog(page).locator('.badge-cards li')).toHaveCount(40);
  await expect(dialog(page).locator('.pin-slips li')).toHaveText([new RegExp(operator.pin)]);
  await shot('sheet');
  const closeSheet = () => button(page.locator('.dialog .ant-modal-footer'), 'Close').click();
  await closeSheet();
  await expect(dialog(page)).toContainText('Close without printing?');
  await shot('unprinted');
  await button(dialog(page), 'Cancel').click();
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('.sheet-printed .pin-slips')).toHaveCSS('break-before', 'page');
  await page.pdf({ path: test.info().outputPath('sheet.pdf'), format: 'A4' });
  await page.emulateMedia({ media: 'screen' });
  await closeSheet();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.goto(`${demo.url}/counter`);
  await expect(page.locator('.pairing-code')).toHaveText(/\d/);
  const pairingSecret = await page.locator('.pairing-code').innerText();
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Night counter', orgId: 1 });
  const scan = async (prompt: string, text: string) => {
    await expect(page.getByLabel(prompt)).toBeFocused();
    await page.keyboard.type(`${text}\n`);
  };
  await scan('Scan your badge', 'B1004');
  await scan('Type your PIN', operator.pin);
  await expect(page.locator('.counter')).toContainText(operator.nickName);
  const next = people.find(({ userName }) => userName === 'attendant');
  await scan('Scan field', next.code);
  await expect(page.locator('.counter')).toContainText(next.nickName);
  expect(inDatabase(demo.file, "select id from signInLog where event like 'device.%'")).toEqual([]);
});

test('without the key, the console names the secret and takes it again', async ({ page, demo }) => {
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  // No recipient of the demo uses a group, so nothing is sent there.
  const webhook = `${demo.url}/send?key=robot`;
  await (await demo.as('admin')).call(channels.saveGroup, { way: 'wecom', enabled: true, webhook });
  await demo.stop();
  rmSync(join(dirname(demo.file), 'secret.key'));
  await demo.start();

  await demo.open(page, '/cutlerycabinet/alarms');
  await expect(row(page, 'Message secret')).toContainText("Enter WeCom's webhook address again");
  await shot('alarm');
  await page.goto(`${demo.url}/system/messages`);
  const card = pageArea(page).getByRole('region', { name: 'WeCom' });
  await expect(card).toContainText('Enter again');
  await button(card, 'Set up').click();
  await expect(dialog(page)).toContainText('Enter it again');
  await shot('channel');
  await submitDialog(page, { 'Webhook address': webhook });
  await expect(card).not.toContainText('Enter again');
});
