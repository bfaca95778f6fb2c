import { expect, type Route } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { seriousFindings } from '../support/page-audit';
import { test } from '../support/browser';
import { button, choose, dialog, row } from '../support/console';
import { openFixture } from '../support/fixture-page';

const brand = (name: string, code = '') => ({ name, code, contact: '-', sort: 0 });
const workbook = (name: string, size = 10) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.alloc(size),
});

test('a switch moves only once the server agrees, and guards leave out what the user may not use', async ({
  page,
  empty,
}) => {
  const admin = await empty.as('admin');
  await admin.call(brands.add, brand('Kyocera', '0'));
  await openFixture(page, empty, 'kit', { search: '?show=guarded' });
  const [flag, status] = ['Flag', 'Status'].map((name) => page.getByRole('switch', { name }));
  await expect(page.locator('.page > p')).toHaveText(['Any permission', 'All permissions', 'Planner']);

  await test.step('a refusal leaves it where it was', async () => {
    const { promise: asked, resolve } = Promise.withResolvers<Route>();
    await page.route('**/api/cutter-tool/brand', resolve, { times: 1 });
    await flag.click();
    const request = await asked;
    await expect(flag).toBeDisabled();
    await expect(flag).not.toBeChecked();
    await request.fulfill({ json: { code: 400, msg: 'Not today' } });
    await expect(page.getByText('Not today')).toBeVisible();
    await expect(flag).toBeEnabled();
    await expect(flag).not.toBeChecked();
  });

  await test.step('flags and "0"/"1" both switch, after the question if there is one', async () => {
    await expect(status).toBeChecked();
    await status.click();
    await expect(status).not.toBeChecked();
    await page.reload();
    await flag.click();
    await expect(flag).toBeChecked();
    expect((await admin.call(brands.list, {})).rows).toMatchObject([{ sort: 1, code: '1' }]);
    await page.reload();
    await flag.click();
    await expect(dialog(page)).toContainText('Turn it off?');
    await expect(flag).toBeChecked();
    await button(dialog(page), 'OK').click();
    await expect(flag).not.toBeChecked();
  });

  await test.step('a reader sees the state and cannot change it', async () => {
    await page.route('**/getInfo', async (route) => {
      const info = await (await route.fetch()).json();
      await route.fulfill({ json: { ...info, roles: [], permissions: ['cutter:brand:list'] } });
    });
    await page.reload();
    await expect(flag).toBeDisabled();
    await expect(page.locator('.page > p')).toHaveText(['Any permission']);
  });
});

test('tables show codes, rights, options and trees, and page their own rows by ten', async ({ page, empty }) => {
  await page.clock.install();
  await openFixture(page, empty, 'kit', { search: '?show=tables' });
  const [tree, cells] = ['Tree', 'Cells'].map((name) => page.getByRole('region', { name }).locator('.ant-table-row'));

  await test.step('cells', async () => {
    await expect(cells.nth(0).locator('td')).toHaveText(['Code 2', 'Result 0', 'Underway', /Take\s+Load/, 'DayNight']);
    await expect(cells.nth(1).locator('td')).toHaveText([
      'Code 3',
      'Result 1',
      'Finished',
      'No information',
      'The list of options is missing',
    ]);
    await expect(cells.nth(2).getByText('Code 999')).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
    await expect(cells.nth(9).locator('td')).toContainText(['-', '-', '-']);
    await expect(cells.getByRole('img', { name: 'Not granted' })).toHaveCount(1);
    await page.getByLabel('Night').check();
  });

  await test.step('a tree hides deleted rows, and asks again for a branch that failed', async () => {
    await tree.nth(0).getByRole('button').click();
    await expect(tree).toHaveText(['Plant', 'Milling', 'Depot']);
    await page.route('**/api/nodes/4', (route) => route.fulfill({ json: { code: 500, msg: 'Try later' } }));
    await tree.nth(2).getByRole('button', { name: 'Expand row' }).click();
    await expect(page.getByText('Try later')).toBeVisible();
    const data = [
      { id: 5, name: 'Bay' },
      { id: 6, name: 'Old bay', delFlag: 1 },
    ];
    await page.route('**/api/nodes/4', (route) => route.fulfill({ json: { code: 200, data } }));
    await tree.nth(2).getByRole('button', { name: 'Expand row' }).click();
    await expect(tree).toHaveText(['Plant', 'Milling', 'Depot', 'Bay']);
  });

  await test.step('paging', async () => {
    await expect(cells).toHaveCount(10);
    await expect(page.locator('.pager')).toHaveText(/^23 in total10 \/ page123Go to/);
    await page.getByLabel('Rows per page').click();
    await expect(page.locator('.ant-select-item-option')).toHaveText(['10 / page', '15 / page', '20 / page']);
    await page.getByTitle('20 / page').click();
    await button(page, 'Next Page').click();
    await expect(cells).toHaveCount(3);
  });

  await test.step('a second click within 500 ms is ignored, and deleting asks by default', async () => {
    await page.clock.pauseAt(Date.now() + 600_000);
    await button(page, 'Count').click();
    await page.clock.runFor(499);
    await button(page, 'Count').click();
    await expect(page.locator('output')).toHaveText('1');
    await page.clock.runFor(2);
    await button(page, 'Count').click();
    await expect(page.locator('output')).toHaveText('2');
    await page.clock.resume();
    await button(page, 'Drop').click();
    await expect(dialog(page)).toContainText('Are you sure you want to delete this?');
  });
});

test('an import takes one workbook, is locked while it runs, and lists the refused lines', async ({ page, empty }) => {
  await openFixture(page, empty, 'kit', { search: '?show=dialogs' });
  const requests: Route[] = [];
  await page.route(/\/api\/(cutter-tool\/take-tool-grid\/import\/7|people)$/, (route) => void requests.push(route));
  const nothing = { columns: [], fields: [], doubts: [], questions: [], rows: [], outcomes: [], notes: [], errors: [] };
  const previewed = { ...nothing, sheet: 'S', sheets: ['S'], headerLine: 1, errorTotal: 0, fingerprint: 'f' };
  await page.route('**/preview', (route) => route.fulfill({ json: { code: 200, data: previewed } }));
  const give = (...files: ReturnType<typeof workbook>[]) => dialog(page).locator('[type=file]').setInputFiles(files);
  async function send() {
    await dialog(page)
      .getByRole('button', { name: /Import$/ })
      .click();
    await expect.poll(() => requests.length).toBe(1);
    return requests.pop() as Route;
  }
  await button(page, 'Import slots').click();
  const alert = dialog(page).getByRole('alert');

  await test.step('the template', async () => {
    await expect(dialog(page)).toHaveCSS('width', '750px');
    await page.route('**/take-tool-grid/export-template', (route) =>
      route.fulfill({ contentType: 'application/octet-stream', body: 'PK' }),
    );
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download the template').click(),
    ]);
    expect(download.suggestedFilename()).toBe('Replenishment order template.xlsx');
  });

  await test.step('the file rules', async () => {
    await button(page, 'Import').click();
    await expect(alert).toHaveText('Choose the file to import.');
    await give(workbook('stock.pdf'));
    await expect(alert).toContainText('The file format is incorrect');
    await give(workbook('big.xlsx', 10 * 1024 * 1024 + 1));
    await expect(alert).toContainText('10');
    await give(workbook('first.xls'), workbook('LAST.XLSX'));
    await expect(alert).toContainText('only one can be uploaded at a time');
    await expect(page.locator('.import-file .import-text')).toHaveText('LAST.XLSX');
    expect(await seriousFindings(page, '.dialog')).toEqual([]);
  });

  await test.step('an attempt without an answer is repeated under the same key', async () => {
    const first = await send();
    await expect(dialog(page).getByRole('button', { name: 'Importing…' })).toBeVisible();
    await expect(dialog(page).getByRole('progressbar')).toBeVisible();
    await expect(button(page, 'Cancel')).toBeDisabled();
    await expect(button(page, 'Close')).toBeHidden();
    await first.abort();
    await expect.poll(() => requests.length).toBe(1);
    await requests.pop()?.abort();
    await expect(alert).toBeVisible();

    const again = await send();
    expect(again.request().headers()['idempotency-key']).toBe(first.request().headers()['idempotency-key']);
    await again.fulfill({ json: { code: 400, data: [{ characteristic: 3, errorMessage: 'No product <b>X</b>' }] } });
  });

  await test.step('the failure view, and success after it', async () => {
    await expect(dialog(page)).toHaveAccessibleName('Batch import failed');
    await expect(dialog(page).locator('.ant-table-row td')).toHaveText(['3', 'No product <b>X</b>']);
    await button(page, 'Upload again').click();
    await expect(page.locator('.import-file')).toBeHidden();
    await give(workbook('mended.xlsx'));
    await (await send()).fulfill({ json: { code: 999, msg: 'One<br/>Two' } });
    await expect(alert).toHaveText('One Two');
    const request = await send();
    await Promise.all([page.waitForRequest('**/brand/list*'), request.fulfill({ json: { code: 200 } })]);
    await expect(page.getByText('Data imported')).toBeVisible();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  await test.step('a route that can update existing rows offers to', async () => {
    await button(page, 'Import people').click();
    await page.getByLabel('Update rows that already exist').check();
    await give(workbook('people.xlsx'));
    expect((await send()).request().postData()).toMatch(/name="updateSupport"\s+true/);
  });
});

test.describe('on a computer in another zone', () => {
  test.use({ timezoneId: 'America/New_York' });

  test("forms send the factory's dates and times; rows can be ticked; details open in the page", async ({
    page,
    empty,
  }) => {
    const admin = await empty.as('admin');
    for (const name of ['Iscar', 'Seco']) await admin.call(brands.add, brand(name));
    await page.clock.setFixedTime('2026-03-01T20:15:00Z');
    await openFixture(page, empty, 'kit', { search: '?show=dialogs' });

    await expect(button(page, 'Name them')).toBeDisabled();
    await row(page, 'Seco').getByRole('checkbox').check();
    await button(page, 'Name them').click();
    await expect(page.locator('output')).toHaveText('Seco');

    await button(page, 'Details').click();
    await expect(page.locator('.page .ant-drawer li')).toHaveText([
      /Created.*Li Na.*08:00:00/,
      /Wang Wei.*<b>urgent<\/b>/,
    ]);
    expect(await seriousFindings(page, '.ant-drawer')).toEqual([]);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);

    await button(page, 'Shift').click();
    await page.getByLabel('day', { exact: true }).fill('2026-04-30');
    await dialog(page).locator('.ant-modal-title').click();
    await page.getByLabel('due').click();
    await page.getByText('Now', { exact: true }).click();
    await choose(page, page.getByLabel('pause'), '24:00');
    await choose(page, page.getByLabel('End time'), '07:00');
    await choose(page, page.getByLabel('Start time'), '08:00');
    await button(dialog(page), 'OK').click();
    await expect(dialog(page)).toContainText(/end.*before.*start/i);
    await page.getByLabel('End time').fill('06:00');
    await expect(page.locator('.ant-select-item-option-disabled:visible')).toHaveText(['06:00']);
    await choose(page, page.getByLabel('End time'), '17:00');

    const [request] = await Promise.all([page.waitForRequest('**/api/shift'), button(dialog(page), 'OK').click()]);
    expect(request.postDataJSON()).toEqual({
      day: '2026-04-30',
      due: '2026-03-02 04:15:00',
      pause: '24:00',
      hours: ['08:00', '17:00'],
    });
  });
});
