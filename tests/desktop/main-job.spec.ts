import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import keytar from 'keytar';
import {
  button,
  dialog,
  exportAllColumns,
  fillDialog,
  openPage,
  row,
  signInByForm,
  slot,
  submitDialog,
} from '../support/console';
import { answerSaveDialog, filesHolding, onLinux, test, xdotool } from '../support/desktop';
import { captchaAnswer, inDatabase } from '../support/server-process';
import { readSheet } from '../support/sheets';

test('a tool is taken and returned, the wall follows, the ledger is saved, and a restart loses nothing', async ({
  desktop,
}) => {
  const database = join(desktop.profile, 'data', 'demo.sqlite');
  // Its figures are counted, so nobody else may take a tool meanwhile.
  const { app, page } = await desktop.launch(['--still']);

  await test.step('pick the demo factory and sign in', async () => {
    await expect(page.getByText(join(desktop.profile, 'data'))).toBeVisible();
    await page.getByText('Try the demo factory').click();
    await button(page, 'Continue').click();
    await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });
    const firstPicture = await page.locator('.captcha img').getAttribute('src');
    await signInByForm(page, 'supervisor', 'demo1234', () => 'wrong');
    await expect(page.getByText('The verification code is wrong')).toBeVisible();
    await expect(page.locator('.captcha img')).not.toHaveAttribute('src', firstPicture ?? '');
    await signInByForm(page, 'supervisor', 'demo1234', () => captchaAnswer(database));
    await expect(page).toHaveTitle('IoT management platform for CNC');
  });

  await openPage(page, 'Wall screen');
  await expect(page.locator('.wall-scene')).toBeVisible();
  await button(page, 'Wall settings').click();
  await dialog(page).getByRole('radio', { name: 'Dense' }).click();
  await submitDialog(page);
  const [kiosk] = await Promise.all([app.waitForEvent('window'), button(page, 'Open kiosk window').click()]);
  const onWall = (figure) => kiosk.locator(`[data-figure=${figure}] dd`);
  const figure = async (name) => Number((await onWall(name).innerText()).replace(',', ''));
  const [stock, inUse] = [await figure('onHand'), await figure('inUse')];
  expect(kiosk.url()).toBe('app://toolcrib/kanban/bigScreen');
  expect(await (await app.browserWindow(kiosk)).evaluate((window) => window.isKiosk())).toBe(true);

  const [{ position, onHand, maxQty }] = inDatabase(
    database,
    'select * from slot where cabinetId = 1 and onHand > 1 order by id limit 1',
  );
  const cell = (window = page) => slot(window, String(position));
  const afterTake = `${Number(onHand) - 1}/${Number(maxQty)}`;

  await test.step('take a tool', async () => {
    await openPage(page, 'Slot grid');
    await cell().click();
    await button(page, 'Take').click();
    await fillDialog(page, { Quantity: 6 });
    await button(dialog(page), 'Take').click();
    await expect(dialog(page)).toContainText('Above the single-time limit');
    await submitDialog(page, { Quantity: 1 });
    await expect(cell()).toContainText(afterTake);
    await expect.poll(() => figure('onHand')).toBe(stock - 1);
    await expect(onWall('inUse')).toHaveText(String(inUse + 1));
  });

  await test.step('return it', async () => {
    await button(page, 'Return').click();
    await submitDialog(page, { 'Worn, regrind': true });
    await expect(page.getByText('You hold no tools.')).toBeVisible();
    await expect(onWall('inUse')).toHaveText(String(inUse));
  });

  await test.step('report output, which the kiosk shows without a reload', async () => {
    // The last operation of an order underway, with pieces to work on.
    const [plan] = inDatabase(
      database,
      `select o.code, s.name as operation from productionPlan p
        join productionOrder o on o.id = p.orderId join orderStep s on s.id = p.stepId
        left join orderStep earlier on earlier.orderId = o.id and earlier.sequence = s.sequence - 1
        where o.status = 2 and p.good + 2 < p.quantity and (earlier.id is null or earlier.good >= s.good + s.scrap + 2)
          and s.sequence = (select max(sequence) from orderStep where orderId = o.id) order by p.startAt limit 1`,
    );
    const output = async () => Number((await kiosk.locator('[data-headline=output] b').innerText()).replace(',', ''));
    const before = await output();
    await kiosk.evaluate('window.notReloaded = true');

    await openPage(page, 'Output');
    await button(
      row(page, String(plan.code))
        .filter({ hasText: String(plan.operation) })
        .first(),
      'Report',
    ).click();
    // Work that took no time belongs to today, whatever the hour.
    await fillDialog(page, { Start: await dialog(page).getByLabel('End', { exact: true }).inputValue() });
    await submitDialog(page, { Good: 2 });

    await expect.poll(output).toBe(before + 2);
    expect(await kiosk.evaluate('window.notReloaded')).toBe(true);
  });

  await test.step('close the kiosk by its keys', async () => {
    const window = await app.browserWindow(kiosk);
    await window.evaluate((opened) => opened.focus());
    const closed = kiosk.waitForEvent('close');
    if (onLinux) xdotool('key', 'ctrl+shift+q');
    else
      await window.evaluate(({ webContents }) =>
        webContents.sendInputEvent({ type: 'keyDown', keyCode: 'Q', modifiers: ['control', 'shift'] }),
      );
    await closed;
  });

  await test.step('save the ledger', async () => {
    const file = join(desktop.folder, 'ledger.xlsx');
    await openPage(page, 'Ledger');
    await expect(row(page).first()).toContainText('Return');
    await answerSaveDialog(app, file, () => exportAllColumns(page));
    await expect(page.getByText('Saved ledger.xlsx')).toBeVisible();

    const { rows } = readSheet(readFileSync(file));
    expect(rows).toHaveLength(Number(inDatabase(database, 'select count(*) as total from movement')[0].total));
    expect(rows.slice(0, 2)).toMatchObject([
      { Action: 'Return', Quantity: 1, Holder: '陈建国', Reason: 'Regrind' },
      { Action: 'Take', Quantity: 1, Holder: '陈建国', From: `铣削1号柜 ${String(position)}` },
    ]);
  });

  await app.close();
  const token = (await keytar.getPassword('toolcrib', 'local:demo')) ?? '';
  expect(token).toMatch(/^[\w-]{43}$/);
  expect(filesHolding(desktop.profile, token)).toEqual([]);
  expect(filesHolding(desktop.profile, '陈建国')).toContain(database);

  await test.step('restart', async () => {
    const { page: again } = await desktop.launch(['--still']);
    await openPage(again, 'Slot grid');
    await expect(button(again, '陈建国')).toBeVisible();
    await expect(cell(again)).toContainText(afterTake);
  });
});
