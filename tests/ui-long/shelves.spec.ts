import { expect, type Page } from '@playwright/test';
import { wallPath } from '@shared/boards/wall-path';
import { counts } from '@shared/crib/counts';
import { slots } from '@shared/stock/slots';
import { storerooms } from '@shared/stock/storerooms';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { chooseDenseWall } from '../support/dense-wall';
import { givenCrib } from '../support/given';
import { keysOf } from '../support/scanner';

const shot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

/** The size of each page that the browser prints, in whole millimetres. */
async function printedPages(page: Page, name: string) {
  const pdf = await page.pdf({ path: test.info().outputPath(`${name}.pdf`), preferCSSPageSize: true });
  return [...pdf.toString('latin1').matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)].map(([, ...points]) =>
    points.map((length) => Math.round((Number(length) * 25.4) / 72)).join('×'),
  );
}

/** The texts that leave their label, or touch its code. */
const misplacedTexts = (page: Page) =>
  page.locator('.sheet-preview .label text').evaluateAll((texts) =>
    texts.flatMap((text) => {
      const label = text.closest('.label');
      const [own, outer, code] = [text, label, label?.querySelector('.label-code')].map((one) =>
        one?.getBoundingClientRect(),
      );
      const isInside = own.right <= outer.right && own.bottom <= outer.bottom && own.top >= outer.top;
      const isClear = own.left > code.right || own.bottom < code.top || own.top > code.bottom;
      return isInside && isClear ? [] : [text.textContent];
    }),
  );

test('a crib with shelves and no cabinet has bins, labels and an alarm for its minimums', async ({ page, empty }) => {
  test.setTimeout(400_000);
  const admin = await empty.as('admin');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const given = givenCrib(admin, orgId);
  await admin.call(storerooms.add, { name: 'Main store', orgId });
  const mill = await given.product({ productName: 'End mill', specification: 'Φ10×30×75 4F AlTiN', minStock: 5 });
  await given.product({ productName: 'Drill', specification: 'Φ6.8' });
  await given.product({ productName: '螺旋槽丝锥', specification: 'M8×1.25 6H', minStock: 20 });
  const area = pageArea(page);
  const { scan, type } = await keysOf(page);
  const open = (path: string) => page.goto(empty.url + path);
  await empty.open(page, '/stock/stores');

  await test.step('a receipt gives products their bins', async () => {
    await button(area, 'Receive').first().click();
    const lines = [
      ['End mill', '5', 'A-1-10'],
      ['Drill', '8', 'A-1-2'],
      ['M8', '3', 'a-1-2'],
    ];
    for (const [index, [product, quantity, bin]] of lines.entries()) {
      if (index > 0) await button(dialog(page), 'Add a line').click();
      const line = dialog(page).locator('.receipt-lines tbody tr').nth(index);
      await choose(page, line.getByRole('combobox', { name: 'Product' }), product);
      await line.getByLabel('Quantity').fill(quantity);
      await line.getByRole('combobox', { name: 'Bin' }).fill(bin);
    }
    await shot(page, 'receipt');
    await submitDialog(page);
    await expect(row(page, 'A-1-2')).toHaveCount(2);

    await row(page, 'Drill').getByRole('button', { name: 'More' }).click();
    await page.getByRole('menuitem', { name: 'Set bins' }).click();
    await dialog(page).getByLabel('Bins', { exact: true }).fill('B-1');
    await shot(page, 'set-bins');
    // Without the Enter that the hint asks for.
    await dialog(page).getByText('Set bins').click();
    await submitDialog(page);
    await expect(row(page, 'Drill')).toContainText('A-1-2, B-1');
    await shot(page, 'stock');
  });

  await test.step('bins are added and renamed from the storeroom’s page', async () => {
    await open('/catalogue/storerooms');
    await button(row(page, 'Main store'), 'Bins').click();
    await button(area, 'Add').click();
    await fillDialog(page, { Bin: 'b-1' });
    await dialog(page).locator('.ant-btn-primary').click();
    await expect(dialog(page)).toContainText('already has the bin “B-1”');
    await submitDialog(page, { Bin: 'C' });
    await button(row(page, 'BIN00004'), 'Edit').click();
    await submitDialog(page, { Bin: 'Cupboard by the door, top' });
    await expect(area.locator('td[data-column=name]')).toHaveText(['A-1-2', 'A-1-10', 'B-1', /^Cupboard/]);
    await shot(page, 'bins');
  });

  await test.step('labels print on a part-used sheet and on rolls, and the PC remembers which', async () => {
    await button(area, 'Print all labels').click();
    const paper = dialog(page).getByRole('combobox', { name: 'Label paper' });
    async function expectPrinted(name: string, pages: string[]) {
      await expect(dialog(page).getByRole('status')).toHaveText(`Labels: 4, pages: ${pages.length}`);
      await shot(page, name);
      expect([await printedPages(page, name), await misplacedTexts(page)]).toEqual([pages, []]);
    }
    await expectPrinted('plain', ['210×297']);
    await choose(page, paper, '5 × 13');
    await fillDialog(page, { 'Start at label': 66 });
    await expect(button(dialog(page), 'Print')).toBeDisabled();
    await fillDialog(page, { 'Start at label': 64 });
    await expectPrinted('part-used', ['210×297', '210×297']);
    for (const size of ['40×30', '50×30', '60×40']) {
      await choose(page, paper, `Roll: ${size.replace('×', ' × ')}`);
      await expectPrinted(size, Array(4).fill(size));
    }
    await choose(page, paper, 'another size');
    await fillDialog(page, { 'Width (mm)': 3 });
    await expect(dialog(page).getByRole('alert')).toContainText('from 20 to 210 mm');
    await fillDialog(page, { 'Width (mm)': 32, 'Height (mm)': 57 });
    await expectPrinted('upright', Array(4).fill('32×57'));
    await page.reload();
    await button(area, 'Print all labels').click();
    await expect(dialog(page).getByLabel('Height (mm)')).toHaveValue('57');
  });

  await test.step('the counter reads a bin’s label', async () => {
    await open('/cutlerycabinet/counter');
    await expect(area.getByLabel('Scan field')).toBeFocused();
    await scan('admin', 'BIN00002', 'BIN00001');
    await expect(area.locator('.counter-lines')).toContainText('Main store A-1-10');
    await expect(area.locator('.counter-piles li')).toHaveText([/Drill.*A-1-2, B-1/, /M8.*A-1-2/]);
    await shot(page, 'counter');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Enter');
    await expect(area.getByRole('status')).toContainText('× 1');
  });

  await test.step('the boards show the shelves and what is short, and nothing about cabinets', async () => {
    await open('/cutlerycabinet/index');
    await expect(area.locator('.dashboard-figures')).toContainText(/In storerooms15.*Below minimum2/);
    await expect(area.locator('.dashboard-shortages li')).toHaveText([/M8.*3 \/ 20/, /End mill.*4 \/ 5/]);
    await expect(area.locator('.dashboard, .dashboard-figures').filter({ hasText: /cabinet|slot/i })).toHaveCount(0);
    await shot(page, 'dashboard');
    await open('/index');
    await expect(area.locator('.overview-crib li').first()).toHaveText('In storerooms15');
    await expect(area.locator('.overview-crib')).toContainText('Below minimum2');
    await expect(area.locator('.overview-crib')).not.toContainText(/cabinet|slot/i);
    await shot(page, 'overview');
    await open(wallPath);
    await expect(page.locator('[data-group]')).toHaveCount(1);
    await expect(page.locator('[data-group=low] li')).toHaveCount(2);
    await expect(page.locator('[data-turn]')).toHaveCount(0);
    await chooseDenseWall(admin);
    await expect(page.locator('[data-headline=belowMinimum] b')).toHaveText('2');
    await expect(page.locator('[data-panel=low] li')).toHaveCount(2);
    await expect(page.locator('.wall')).not.toContainText(/cabinet|slot|All clear|order|machine|yield/i);
    await expect(page.locator('[data-headline=inStorerooms] b')).toHaveText('15');
    await shot(page, 'wall');
  });

  await test.step('a count follows the shelves, and a scanned label goes to its lines', async () => {
    const { id, code } = await admin.call(counts.start, {
      storeroomId: (await admin.call(storerooms.list)).rows[0].id,
    });
    await open('/stock/counts');
    await row(page, code).locator('.row-actions button').first().click();
    const inBins = dialog(page).locator('td[data-column=bins]');
    await expect(inBins).toHaveText(['A-1-2, B-1', 'A-1-2', 'A-1-10']);
    await shot(page, 'count');
    const focused = dialog(page).locator('.count-input input:focus');
    await expect(focused).toBeVisible();
    await scan('BIN00002');
    await expect(inBins).toHaveText(['A-1-10']);
    await expect(focused).toHaveAccessibleName(/End mill/);
    await type('4');
    const figures = async () => (await admin.call(counts.sheet, { id })).map(({ counted }) => counted);
    await expect.poll(figures).toEqual([null, null, 4]);

    let saves = 0;
    page.on('request', (request) => void (saves += Number(request.url().endsWith('/enter'))));
    await scan('BIN00003');
    await expect(inBins).toHaveText(['A-1-2, B-1']);
    await button(dialog(page), 'Print').click();
    await expect(page.locator('.sheet-preview td:first-child').nth(2)).toHaveText('A-1-10');
    await shot(page, 'count-sheet');
    expect([saves, await figures()]).toEqual([0, [null, null, 4]]);
  });

  await test.step('once there is a cabinet, its pick list says where to walk', async () => {
    const { takeSlots } = await given.cabinet();
    await admin.call(slots.bind, { slotIds: [takeSlots[0].id], productId: mill.id, maxQty: 6, threshold: 1 });
    await open('/stock/refill');
    await button(area, 'Pick list').click();
    await expect(page.locator('.sheet-preview tbody tr')).toHaveText(/^Main storeA-1-10End mill.*A164$/);
    await shot(page, 'pick-list');
  });
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('the demo has bins, whose labels fit, and its dashboard shows shortages beside the cabinets', async ({
    page,
    demo,
  }) => {
    await demo.open(page, '/stock/stores', 'attendant');
    await expect(row(page, /[A-F]-\d-\d/).first()).toBeVisible();
    await shot(page, 'stock');
    await pageArea(page).getByRole('tab', { name: '货位' }).click();
    await button(pageArea(page), '打印全部标签').click();
    await expect(page.locator('.sheet-preview .label').nth(50)).toBeAttached();
    expect(await misplacedTexts(page)).toEqual([]);
    await shot(page, 'labels');

    await page.goto(`${demo.url}/cutlerycabinet/index`);
    await expect(page.locator('.dashboard-figures')).toContainText(/柜内库存.*低于安全库存/);
    await expect(page.locator('.dashboard-shortages li').first()).toBeAttached();
    await shot(page, 'dashboard');
  });
});
