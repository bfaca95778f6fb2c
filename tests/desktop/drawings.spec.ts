import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, dialog, openPage, row, submitDialog } from '../support/console';
import { answerSaveDialog, givenOwnFactory, longOnly, test } from '../support/desktop';
import { activePdf } from '../support/documents';
import { expectDrawnAndInert, watchedAddress } from '../support/viewer';

test('a PDF with a script and a link is attached, drawn, printed and saved, and runs nothing', async ({ desktop }) => {
  longOnly();
  const { address, asked } = await watchedAddress();
  const { signIn } = await givenOwnFactory(desktop.profile);
  const { app, page } = await desktop.launch();
  await app.evaluate(({ shell }) => void (shell.openExternal = async (url) => void (process.env.OPENED_LINK = url)));
  await signIn(page);
  await openPage(page, 'Parts');
  await button(page, 'Add').first().click();
  await submitDialog(page, { Part: 'Valve', 'Drawing number': 'V-1' });

  const buffer = await activePdf(address);
  await button(row(page, 'Valve'), 'Drawings').click();
  await dialog(page)
    .locator('.ant-upload input')
    .first()
    .setInputFiles({ name: '阀块.pdf', mimeType: 'application/pdf', buffer });
  await button(dialog(page), '阀块.pdf').click({ timeout: 30_000 });
  await expectDrawnAndInert(page, asked);
  expect(await app.evaluate(() => process.env.OPENED_LINK)).toBeUndefined();
  await page.screenshot({ path: test.info().outputPath('viewer.png') });

  const file = join(desktop.folder, 'drawing.pdf');
  await answerSaveDialog(app, file, () => button(dialog(page), 'Save').click());
  await expect(page.getByText('drawing.pdf')).toBeVisible();
  expect(readFileSync(file)).toEqual(buffer);

  await button(dialog(page), 'Print').click();
  await expect(page.locator('.sheet-preview img')).toBeVisible({ timeout: 30_000 });
  const printed = await (
    await app.browserWindow(page)
  ).evaluate(async ({ webContents }) => (await webContents.printToPDF({ preferCSSPageSize: true })).toString('latin1'));
  writeFileSync(test.info().outputPath('printed.pdf'), printed, 'latin1');
  expect(printed.match(/\/MediaBox/g)).toHaveLength(1);
  expect(printed).toContain('/Subtype /Image');
});
