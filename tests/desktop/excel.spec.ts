import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { button, dialog, openPage, row, signInByForm } from '../support/console';
import { longOnly, test } from '../support/desktop';
import { captchaAnswer } from '../support/server-process';
import { workbookOf, readSheet } from '../support/sheets';

test('an administrator fills in the template, mends its errors, imports it and exports the list', async ({
  desktop,
}) => {
  longOnly();
  const { app, page } = await desktop.launch(['--demo', '--still']);
  await signInByForm(page, 'admin', demoPassword, () => captchaAnswer(join(desktop.profile, 'data', 'demo.sqlite')));
  await openPage(page, 'Products');
  const saved = (name: string) => join(desktop.folder, name);
  const saveTo = (...paths: string[]) =>
    app.evaluate(({ dialog: native }, queue) => {
      native.showSaveDialog = async (_window, options?) => {
        globalThis.offered = options?.defaultPath;
        return { canceled: false, filePath: queue.shift() ?? '' };
      };
    }, paths);
  async function send(rows: unknown[][]) {
    writeFileSync(saved('新刀具.XLS'), workbookOf(rows, 'biff8'));
    await dialog(page).locator('[type=file]').setInputFiles(saved('新刀具.XLS'));
    await button(dialog(page), 'Import').click();
  }

  await saveTo(saved('template.xlsx'), saved('errors.xlsx'));
  await button(page, 'Import').click();
  await button(page, 'Download the template').click();
  await expect(page.getByText('Saved template.xlsx')).toBeVisible();
  const { headers } = readSheet(readFileSync(saved('template.xlsx')));
  const tap = ['Spiral tap', 'M5', 'Taps', 'Acme', 35, null, '0042', 'Dealer', '555'];

  await send([headers, tap.with(4, '3,5')]);
  await expect(dialog(page)).toHaveAccessibleName('Batch import failed');
  await expect(dialog(page).locator('.ant-table-row td')).toHaveText(['2', 'E Price', /ambiguous/]);
  await button(page, 'Save the list').click();
  await expect(page.getByText('Saved errors.xlsx')).toBeVisible();
  expect(readSheet(readFileSync(saved('errors.xlsx'))).rows).toMatchObject([{ Line: 2, Column: 'E Price' }]);

  await button(page, 'Upload again').click({ position: { x: 5, y: 5 } });
  await send([headers, tap]);
  await expect(page.getByText('Data imported: 1 added, 0 updated, 0 unchanged')).toBeVisible();
  await expect(page.getByText('New brands (1): Acme')).toBeVisible();
  await expect(row(page, 'Spiral tap')).toContainText('0042');

  await test.step('a save that fails keeps the export, to be saved elsewhere', async () => {
    await saveTo(saved('gone/list.xlsx'), saved('kept/list.xlsx'));
    mkdirSync(saved('kept'));
    await button(page, 'Export').click();
    await dialog(page).locator('.ant-btn-primary').click();
    await expect(page.getByText('Saved list.xlsx')).toBeVisible();
    expect(readSheet(readFileSync(saved('kept/list.xlsx'))).rows[0]).toMatchObject({ 'Material code': '0042' });
    expect(await app.evaluate(() => globalThis.offered)).toBe(saved('Products.xlsx'));
  });
});
