import { PDFDocument } from '@cantoo/pdf-lib';
import { expect, type Page } from '@playwright/test';
import { parts } from '@shared/production/parts';
import { productionOrders } from '@shared/production/orders';
import { toolLists } from '@shared/tooling/tool-lists';
import { test } from '../support/browser';
import { button, choose, dialog, pageArea, row } from '../support/console';
import { givenCrib } from '../support/given';
import { seriousFindings, sidewaysScrolling } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { workbookOf } from '../support/sheets';

const shot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
const section = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function rowAction(page: Page, text: string, name: string) {
  await row(page, text).first().getByRole('button', { name: /^More/ }).click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

test('a list is typed by keyboard, copied, printed and imported, and says what is wrong under its line', async ({
  page,
  empty,
}) => {
  const admin = await empty.as('admin');
  const given = givenCrib(admin, 1);
  const { productId } = await given.stockedSlot({
    product: { productName: 'Insert', specification: 'CNMG120408' },
    cabinet: { name: 'East' },
  });
  await given.product({ productName: 'Drill', specification: 'Φ8.5', materialCode: 'DR-85' });
  const operations = [{ name: 'Rough', seconds: 95, setupMinutes: 40 }, { name: 'Finish' }];
  const { id } = await admin.call(parts.add, { name: 'Shaft', drawingNumber: 'S-1', revision: 'A', operations });
  await empty.open(page, '/catalogue/parts');
  const rough = section(page, 'Rough');
  const box = (name: string, number: number) => rough.getByLabel(`${name}, line ${number}`);
  // At a hand's speed: faster keys are a scan.
  const { type: enter } = await keysOf(page);

  await test.step('typing', async () => {
    await rowAction(page, 'Shaft', 'Tool list');
    await expect(box('T number', 1)).toBeFocused();
    await enter('T0101');
    await enter('cnmg');
    await expect(box('Mounted', 1)).toBeFocused();
    await expect(box('Edges', 1)).toHaveValue('4');
    for (const text of ['2', '', '0', 't1', 'DR-85']) await enter(text);
    await expect(box('Mounted', 2)).toBeFocused();
    await expect(rough.getByRole('alert')).toHaveText([/A life must be more than 0/, 'T1 is used twice in Rough.']);
    await shot(page, 'refused');
    await box('Pieces per edge', 1).fill('30');
    await box('T number', 2).fill('5');
    await box('Mounted', 2).fill('two');
    await page.keyboard.press('Control+Enter');
    await expect(rough.getByRole('alert')).toHaveText([/Mounted/]);
    await box('Mounted', 2).fill('1');
    expect(await seriousFindings(page, '.dialog')).toEqual([]);
  });

  await test.step('copying and printing', async () => {
    await button(section(page, 'Finish'), 'Propose from takes').click();
    await expect(dialog(page)).toContainText('Nothing has been taken for this operation yet');
    await button(dialog(page), 'Cancel').click();
    await button(section(page, 'Finish'), 'Copy from…').click();
    await dialog(page).getByRole('checkbox', { name: /Drill/ }).uncheck();
    await shot(page, 'copy');
    await button(dialog(page), 'Add to the list (1)').click();
    await button(dialog(page), 'Save and print').click();
    await expect(page.locator('.sheet-preview tbody tr')).toHaveText([
      /T1Insert CNMG120408.*East.*2430$/,
      /T5Drill/,
      /T1Insert/,
    ]);
    await shot(page, 'sheet');
    const pdf = await PDFDocument.load(await page.pdf({ format: 'A4' }));
    expect(pdf.getPageCount()).toBe(2);
    await choose(page, dialog(page).getByLabel('Operation'), 'Finish');
    await expect(page.locator('.sheet-preview tbody tr')).toHaveCount(1);
    await dialog(page).locator('.ant-modal-close').click();
  });

  await test.step("someone else's edit is not overwritten", async () => {
    await button(row(page, 'Shaft'), 'Has a tool list').click();
    await box('Pieces per edge', 1).fill('35');
    await admin.call(toolLists.save, await admin.call(toolLists.get, { id }));
    await button(dialog(page), 'Save').click();
    await expect(dialog(page).getByRole('alert')).toContainText(/changed/);
    await button(dialog(page), 'Cancel').click();
    await button(dialog(page), 'Discard').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  await test.step('the form of the part says what becomes of its list', async () => {
    await button(row(page, 'Shaft'), 'Edit').click();
    await button(dialog(page), 'Remove operation 1').click();
    await expect(dialog(page)).toContainText('Saving also deletes the tool list of Rough (lines: 2).');
    await shot(page, 'removing');
    await button(dialog(page), 'Cancel').click();
    await button(dialog(page), 'Discard').click();
  });

  await test.step('importing', async () => {
    await empty.open(page, '/catalogue/toolLists');
    await button(pageArea(page), 'Import').click();
    const rows = [
      ['图号', '工序', '刀号', '规格', '刀具名称', '刃数', '寿命'],
      ['S-1', 'Finish', 'T7', 'CNMG120408', 'Insert', 4, 200],
    ];
    await dialog(page)
      .locator('input[type=file]')
      .setInputFiles({ name: 'tools.xlsx', mimeType: 'application/octet-stream', buffer: workbookOf(rows) });
    await expect(dialog(page)).toContainText('for one edge or for the whole tool?', { timeout: 60_000 });
    await choose(page, dialog(page).getByRole('combobox').first(), 'The whole tool');
    await expect(dialog(page).locator('.ant-btn-primary').last()).toBeEnabled({ timeout: 60_000 });
    await shot(page, 'import');
    await dialog(page).locator('.ant-btn-primary').last().click();
    await expect(row(page, 'T7')).toContainText('50', { timeout: 60_000 });
  });

  await empty.open(page, `/catalogue/product/${productId}`);
  await expect(pageArea(page).locator('.panel', { hasText: 'In tool lists' }).locator('.ant-table-row')).toHaveCount(3);
});

test('in the demo a list is proposed from its takes, and an order leads to its set-up sheet', async ({
  page,
  demo,
}) => {
  const admin = await demo.as('admin');
  const { rows: orders } = await admin.call(productionOrders.list, { pageSize: 1000 });
  const [order] = orders.toSorted((a, b) => b.goodParts - a.goodParts);
  const { partId } = order;
  await admin.call(toolLists.save, { id: partId, lines: [] });
  await demo.open(page, `/production/order/detail/${order.id}`);

  await button(pageArea(page), 'Add a tool list').click();
  await button(dialog(page), 'Propose from takes').first().click();
  await expect(dialog(page).getByRole('checkbox').first()).toBeVisible();
  await shot(page, 'proposal');
  await dialog(page)
    .getByRole('button', { name: /^Add to the list/ })
    .click();
  expect((await admin.call(toolLists.get, { id: partId })).lines).toEqual([]);

  const line = dialog(page)
    .locator('.tool-grid tr', { has: page.getByTitle('Use the measured life') })
    .first();
  const life = line.getByLabel(/^Pieces per edge/);
  const measured = await life.inputValue();
  await life.fill('99999');
  await line.getByTitle('Use the measured life').click();
  await expect(life).toHaveValue(measured);
  await shot(page, 'editor');
  await button(dialog(page), 'Save').click();

  await pageArea(page)
    .getByRole('button', { name: /^Tools \(\d+\)$/ })
    .click();
  await expect(page.locator('.sheet-preview')).toContainText(order.code);
  await shot(page, 'order-sheet');
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('an operator reads the tools of a job, and an attendant edits the lists', async ({ page, demo }) => {
    await demo.open(page, '/production/output', 'operator');
    const tools = page.locator('.plan-card .tool-buttons button').first();
    await expect(tools).toBeVisible();
    await shot(page, 'zh-cards');
    await tools.click();
    await expect(page.locator('.sheet-preview tbody tr').first()).toBeVisible();
    await shot(page, 'zh-sheet');

    await demo.open(page, '/catalogue/toolLists', 'attendant');
    await expect(row(page).first()).toBeVisible();
    expect(await sidewaysScrolling(page)).toEqual([]);
    await shot(page, 'zh-page');
    await row(page).first().locator('.row-actions button').first().click();
    await expect(dialog(page).getByTitle('采用实测寿命').first()).toBeVisible();
    await shot(page, 'zh-editor');
  });
});
