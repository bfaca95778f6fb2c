import { expect } from '@playwright/test';
import { configuration } from '@shared/system/configuration';
import { builtInParameters } from '@shared/system/parameters';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { navigate } from '../support/page-audit';

test.use({ locale: 'en' });

test('a material added to its dictionary is suggested for products, whose material stays free text', async ({
  page,
  empty,
}) => {
  await empty.open(page, '/system/dict');
  await button(row(page, 'Tool materials'), 'Entries').click();
  await button(row(page, 'Cermet'), 'Edit').click();
  await expect(dialog(page).getByLabel('Label in simplified Chinese')).toHaveValue('金属陶瓷');
  await submitDialog(page);
  await button(pageArea(page), 'Add').click();
  await submitDialog(page, {
    'Label in simplified Chinese': '金刚石',
    'Label in English': 'Natural diamond',
    Value: 'nd',
  });

  await navigate(page, '/catalogue/products');
  await button(pageArea(page), 'Add').first().click();
  await button(dialog(page), 'More settings').click();
  const material = dialog(page).getByLabel('Material', { exact: true });
  await choose(page, material, 'Natural');
  await expect(material).toHaveValue('nd');
  await material.fill('Bronze');
  await material.blur();
  await expect(material).toHaveValue('Bronze');
});

test('a changed parameter shows at once, and a numbering rule is previewed while it is edited', async ({
  page,
  empty,
}) => {
  const admin = await empty.open(page, '/system/config');

  await test.step('a parameter is edited with the control for its type, and reset', async () => {
    await button(row(page, 'sys.factory.timeZone'), 'Edit').click();
    await submitDialog(page, { Value: { choose: 'Asia/Taipei' } });
    await button(row(page, 'Asia/Taipei'), 'Reset').click();
    await button(dialog(page), 'OK').click();
    await expect(row(page, 'sys.factory.timeZone')).toContainText('Asia/Shanghai');
  });

  await test.step("someone else's change of the short name reaches this console", async () => {
    const [shortName] = (await admin.call(configuration.list, { configKey: builtInParameters.shortName.key })).rows;
    await admin.call(configuration.edit, { ...shortName, configValue: 'Northworks' });
    await expect(page.getByText('Northworks')).toHaveCount(2);
  });

  await test.step('the preview follows the typing, and says why a segment cannot be saved', async () => {
    await openPage(page, 'Numbering rules');
    await button(row(page, 'Material code'), 'Segments').click();
    await button(row(page, 'Serial'), 'Edit').click();
    const preview = dialog(page).getByLabel('Next number');
    await fillDialog(page, { Digits: 3, Start: 70 });
    await expect(preview).toHaveText('DJ070');
    await fillDialog(page, { 'Starts again': { choose: 'Every month' } });
    await expect(preview).toContainText('the date must show yyMM');
    await submitDialog(page, { 'Starts again': { choose: 'Never' } });
    await expect(pageArea(page).locator('.next-number')).toHaveText('DJ070');
  });
});
