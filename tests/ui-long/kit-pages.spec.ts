import { readFileSync } from 'node:fs';
import { expect, type Locator, type Route } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { seriousFindings } from '../support/page-audit';
import { test } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';

const brand = (name: string, sort = 0) => ({ name, contact: '-', sort });
const picture = { name: 'logo.png', mimeType: 'image/png', buffer: readFileSync('resources/icon.png') };

/** Presses Enter while an input method is composing, as confirming pinyin does. */
async function confirmPinyin(input: Locator) {
  const page = input.page();
  const devtools = await page.context().newCDPSession(page);
  await input.focus();
  await devtools.send('Input.imeSetComposition', { text: 'dao', selectionStart: 3, selectionEnd: 3 });
  await page.keyboard.press('Enter');
  await devtools.send('Input.insertText', { text: '刀' });
}

test('a list fills the window, sorts, pages, filters, and moves back from a page that has become empty', async ({
  page,
  empty,
}) => {
  const admin = await empty.as('admin');
  for (let number = 10; number <= 50; number += 1) await admin.call(brands.add, brand(`Brand ${number}`, number));
  await empty.open(page, '/catalogue/brands');
  const body = pageArea(page).locator('.ant-table-body');

  await expect(row(page)).toHaveCount(20);
  await expect(pageArea(page).locator('.pager')).toBeInViewport({ ratio: 1 });
  const height = await body.evaluate((element) => element.clientHeight);
  await page.setViewportSize({ width: 1366, height: 668 });
  await expect.poll(() => body.evaluate((element) => element.clientHeight)).toBe(height - 100);

  await page.getByRole('columnheader', { name: 'Brand name' }).click();
  await page.getByRole('columnheader', { name: 'Brand name' }).click();
  await expect(row(page).first()).toContainText('Brand 50');

  await row(page).last().scrollIntoViewIfNeeded();
  await button(page, 'Next Page').click();
  await expect(row(page).first()).toContainText('Brand 30');
  await expect(body).toHaveJSProperty('scrollTop', 0);

  await button(page, 'Next Page').click();
  await button(row(page, 'Brand 10'), 'Delete').click();
  await button(dialog(page), 'OK').click();
  await expect(row(page).first()).toContainText('Brand 30');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  const searched: (string | null)[] = [];
  page.on('request', (request) => searched.push(new URL(request.url()).searchParams.get('name')));
  const name = pageArea(page).getByRole('search').getByLabel('Brand name');
  await confirmPinyin(name);
  await expect(name).toHaveValue('刀');
  await name.fill(' Brand 2 ');
  await name.press('Enter');
  // Each word is looked for by itself, so 12, 32 and 42 are found with the twenties.
  await expect(row(page)).toHaveCount(13);
  expect(new Set(searched.filter(Boolean))).toEqual(new Set(['Brand 2']));
});

test('a form keeps what was typed until it is saved or knowingly discarded', async ({ page, empty }) => {
  const admin = await empty.as('admin');
  const seco = await admin.call(brands.add, brand('Seco'));
  await admin.call(brands.add, brand('Iscar'));
  await empty.open(page, '/catalogue/brands');
  await button(row(page, 'Seco'), 'Edit').click();
  const form = page.locator('.dialog');
  const name = form.getByLabel('Brand name');
  const sent: string[] = [];
  page.on('request', (request) => request.method() === 'PUT' && sent.push(request.postDataJSON().name));

  await test.step('neither pinyin, Escape nor a click outside ends it', async () => {
    await expect(name).toBeFocused();
    await confirmPinyin(name);
    await page.keyboard.press('Escape');
    await page.mouse.click(260, 700);
    await expect(page.getByRole('dialog')).toHaveCount(1);
    await expect(name).toHaveValue(/刀/);
  });

  await test.step('nor does a refusal, or a change that someone else made meanwhile', async () => {
    await name.fill('Iscar');
    await name.press('Enter');
    await expect(form).toContainText('“Iscar”');
    expect(sent).toEqual(['Iscar']);
    await admin.call(brands.edit, { ...seco, contact: 'Sweden' });
    await name.fill('Seco Tools');
    await name.press('Enter');
    await expect(form.locator('.ant-alert')).toContainText(/someone else/i);
    await expect(name).toHaveValue('Seco Tools');
  });

  await test.step('leaving asks first', async () => {
    await button(form, 'Cancel').click();
    await button(page, 'Keep editing').click();
    await expect(page.getByRole('dialog')).toHaveCount(1);
    await expect(name).toHaveValue('Seco Tools');
    await button(form, 'Close').click();
    await button(page, 'Discard').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });
});

test('a logo is one JPEG or PNG, which can be replaced and removed', async ({ page, empty }) => {
  const admin = await empty.open(page, '/catalogue/brands');
  const give = (...files: (typeof picture)[]) => dialog(page).getByLabel('Logo').setInputFiles(files);
  const savedLogo = async () => (await admin.call(brands.list, {})).rows[0].logo;
  const [alert, shown] = [dialog(page).getByRole('alert'), dialog(page).getByAltText('Picture')];
  await button(page, 'Add').first().click();
  await fillDialog(page, { 'Brand name': 'Seco', Contact: 'Sweden' });

  await give(picture, picture);
  await expect(alert).toContainText('only 1 can be uploaded');
  await give({ ...picture, buffer: Buffer.alloc(5 * 1024 * 1024 + 1) });
  await expect(alert).toContainText(/Upload failed.*5/);
  await give({ ...picture, buffer: Buffer.from('only named like a picture') });
  await expect(alert).toContainText('only JPEG and PNG');

  const { promise: asked, resolve } = Promise.withResolvers<Route>();
  await page.route('**/file/upload', resolve, { times: 1 });
  await give(picture);
  await expect(page.getByRole('status', { name: 'Uploading' })).toBeVisible();
  await expect(button(dialog(page), 'OK')).toBeDisabled();
  await (await asked).continue();
  await expect.poll(() => shown.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  const first = (await shown.getAttribute('src')) ?? '';
  await give(picture);
  await expect(shown).not.toHaveAttribute('src', first);
  const second = await shown.getAttribute('src');
  expect(await seriousFindings(page, '.dialog')).toEqual([]);
  await submitDialog(page);
  expect(await savedLogo()).toBe(second);

  await button(row(page), 'Edit').click();
  await button(page, 'Remove the picture').click();
  await submitDialog(page);
  expect(await savedLogo()).toBe('');
});
