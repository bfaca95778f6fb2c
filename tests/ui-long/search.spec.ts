import { expect } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { products } from '@shared/catalogue/products';
import { movements } from '@shared/crib/movements';
import { test } from '../support/browser';
import { choose, pageArea, row } from '../support/console';
import { navigate, sidewaysScrolling } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { inDatabase } from '../support/server-process';

test('the counter issues a tool by a typed name and size, and a scanned stranger still leaves nobody there', async ({
  page,
  demo,
}, info) => {
  // With reground pieces beside new ones, the counter would ask a question more.
  inDatabase(demo.file, "update tool set condition = 'new' where place = 'slot' and status = 'unused'");
  const admin = await demo.as('admin');
  await demo.open(page, '/cutlerycabinet/counter', 'attendant');
  const { keyboard } = page;
  const area = pageArea(page);
  const [field, head, lines] = [
    area.getByLabel('Scan field'),
    area.locator('.counter-head'),
    area.locator('.counter-lines li'),
  ];
  const offers = area.getByRole('list', { name: 'Matches' }).getByRole('button');
  const { scan, scanSlowly, type } = await keysOf(page);
  await expect(field).toBeFocused();

  await test.step('a name, Enter, a size, Enter, Enter', async () => {
    await keyboard.insertText('志明');
    await expect(offers.first()).toContainText('黄志明');
    await keyboard.press('Enter');
    await expect(head).toContainText('黄志明');
    await keyboard.insertText('D10 铣');
    await expect(offers.first()).toContainText(/铣刀 Φ10\D.*\(.+\).*× \d+/);
    await page.screenshot({ path: info.outputPath('counter-offers.png') });
    const title = await offers.first().locator('strong').innerText();
    await keyboard.press('Enter');
    await expect(lines).toContainText([title]);
    await keyboard.press('Enter');
    await expect(area.getByRole('status')).toContainText(`${title} × 1`);
    const [taken] = (await admin.call(movements.list, { keyword: 'Ø10 铣' })).rows;
    expect(taken).toMatchObject({ action: 'take', holderName: '黄志明', quantity: 1 });
    await page.screenshot({ path: info.outputPath('counter-booked.png') });
  });

  await test.step('words that mean several things are asked about, and an early second Enter chooses none', async () => {
    const typed = Promise.withResolvers<void>();
    await page.route('**/counter/find', (route) => typed.promise.then(() => route.continue()));
    await type('xd d10', '');
    typed.resolve();
    await expect(offers.nth(1)).toBeVisible();
    await expect(lines).toHaveCount(0);
    const title = await offers.nth(1).locator('strong').innerText();
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await expect(lines).toContainText([title]);
    await type('2');
    await expect(lines).toContainText(['× 2']);
  });

  await test.step('a mistyped size keeps the person, and a click chooses too', async () => {
    await type('D10 xyz');
    await expect(area.getByRole('alert')).toContainText('No product matches');
    await keyboard.insertText('Ø10 铝');
    await offers.filter({ hasText: '铝' }).click();
    await expect(lines).toContainText(['× 2', '铝用三刃铣刀 Φ10']);
    await expect(field).toHaveValue('');
  });

  await test.step('a scanned badge that happens to be part of a product is no search', async () => {
    for (const scanner of [scan, scanSlowly]) {
      await scanner('120408');
      await expect(head).toContainText('Nobody yet');
      await expect(area.getByRole('alert')).toContainText('not a known');
      await type('hzm');
      await expect(head).toContainText('黄志明');
      await expect(lines).toHaveCount(2);
    }
  });
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('lists take typed words, and tell the same size in two brands apart', async ({ page, demo }, info) => {
    const admin = await demo.as('admin');
    const [reamer] = (await admin.call(products.list, { keyword: 'Φ10 H7' })).rows;
    const { id: brandId } = await admin.call(brands.add, { name: 'Nordwerk Präzision', contact: '555', sort: 9 });
    for (const specification of ['Φ100 H7', 'Φ10 H7'])
      await admin.call(products.add, { ...reamer, specification, brandId, materialCode: '' });
    const area = pageArea(page);
    const search = area.getByRole('search');

    await demo.open(page, '/catalogue/products', 'admin');
    await row(page).first().waitFor();
    await search.getByRole('textbox').first().fill('h7 ⌀１０');
    await page.keyboard.press('Enter');
    await expect(row(page)).toContainText(['Φ10 H7', 'Φ10 H7', 'Φ100 H7']);
    await page.screenshot({ path: info.outputPath('products.png') });

    await navigate(page, '/stock/products');
    const picker = search.getByRole('combobox').first();
    await picker.fill('D10 h7');
    await expect(page.locator('.ant-select-item-option')).toContainText([reamer.brandName, 'Nordwerk', 'Φ100']);
    await page.screenshot({ path: info.outputPath('picker.png') });
    await picker.press('Enter');
    await expect(row(page)).toContainText([reamer.brandName, 'Nordwerk', 'Φ100']);
    await expect(search).toContainText('D10 h7');
    await page.screenshot({ path: info.outputPath('stock-words.png') });
    await choose(page, picker, 'Φ100');
    await expect(row(page)).toContainText(['Φ100']);
    await expect(row(page)).toHaveCount(1);
    await picker.fill('M8x1.25');
    await search.locator('[type=submit]').click();
    await expect(row(page)).toContainText(['M8×1.25 6H']);

    for (const path of ['/stock/ledger', '/tools/returns', '/cutlerycabinet/slots']) {
      await navigate(page, path);
      await expect(area.locator('.cell-below, .slot-specification').first()).toBeVisible();
      expect(await sidewaysScrolling(page)).toEqual([]);
      await page.screenshot({ path: info.outputPath(`${path.split('/').at(-1)}.png`) });
    }
  });
});

test('the product list is filtered by a range of sizes', async ({ page, empty }, info) => {
  const admin = await empty.as('admin');
  for (const specification of ['Φ2.5', 'D6*18*75L 4F', 'M8×1.25', 'Φ10'])
    await admin.call(products.add, { productName: 'Cutter', specification });
  await empty.open(page, '/catalogue/products');
  const search = pageArea(page).getByRole('search');

  await search.getByRole('button', { name: 'Expand' }).click();
  await search.getByLabel('Diameter (mm) From').fill('２.6');
  await search.getByLabel('Diameter (mm) To').fill('8');
  await page.keyboard.press('Enter');
  await expect(row(page)).toHaveText([/M8×1\.25/, /D6\*18/]);
  await page.screenshot({ path: info.outputPath('range.png') });

  await search.getByLabel('Diameter (mm) To').fill('8,5');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/^Diameter.* must be a number/).first()).toBeVisible();
  await search.getByRole('button', { name: 'Reset' }).click();
  await expect(row(page)).toHaveCount(4);
});
