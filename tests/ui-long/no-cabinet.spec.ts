import { expect, type Page } from '@playwright/test';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { stockCheck } from '@shared/stock/stock-check';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { session } from '@shared/system/session';
import type { Factory } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { navigate, seriousFindings } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { test } from '../support/staff';

/** One storeroom, with ten end mills and ten drills. */
async function stockShelves(empty: Factory) {
  const admin = await empty.as('admin');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const given = givenCrib(admin, orgId);
  const mill = await given.product({ specification: 'D10', materialCode: 'MILL-10' });
  const drill = await given.product({ productName: 'Drill', specification: 'D8.5', materialCode: 'DRILL-85' });
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Main store', orgId });
  const lines = [mill, drill].map(({ id }) => ({ productId: id, quantity: 10 }));
  await admin.call(stores.receive, { storeroomId, lines });
  return { admin, storeroomId, lines };
}

/** The counter, worked by keys and scanner alone. */
async function counterOf(page: Page) {
  const { scan, type } = await keysOf(page);
  await expect(page.getByLabel('Scan field')).toBeFocused({ timeout: 90_000 });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  async function book(outcome: string) {
    await press('Enter');
    await expect(pageArea(page).getByRole('status')).toContainText(outcome);
  }
  async function giveBack(reasonKey: string) {
    await press('F3');
    await scan('MILL-10');
    await press(reasonKey);
  }
  return { scan, type, press, book, giveBack };
}

test('a crib with one storeroom and no cabinet takes tools all the way round', async ({ page, empty, hire }) => {
  test.setTimeout(420_000);
  const { admin } = await stockShelves(empty);

  await test.step('the founder, still alone, returns and audits their own tool', async () => {
    await empty.open(page, '/cutlerycabinet/counter');
    const { scan, book, giveBack } = await counterOf(page);
    await scan('admin', 'MILL-10');
    await book('Taken: End mill');
    await giveBack('F9');
    await book('Back in stock');
  });

  const [ada, otto] = [await hire('attendant', 'Ada'), await hire('operator', 'Otto')];
  const attendant = await ada.sitDown('/cutlerycabinet/counter');
  const desk = await counterOf(attendant);
  await test.step('the attendant issues, and takes back with and without the audit', async () => {
    await desk.scan('BADGE-Otto', 'MILL-10');
    await desk.type('6');
    await desk.book('from Main store');
    await desk.giveBack('F8');
    await expect(button(attendant, 'Audit now')).toHaveAttribute('aria-pressed', 'true');
    await desk.book('Back in stock');
    await desk.giveBack('F6');
    await desk.book('Returned for regrinding');
    await desk.giveBack('F7');
    await desk.book('Returned as scrap');
    // The keys come before the scan is answered.
    const pressed = Promise.withResolvers<void>();
    await attendant.route('**/counter/scan', (route) => pressed.promise.then(() => route.continue()), { times: 1 });
    await desk.giveBack('F9');
    await desk.press('F10');
    pressed.resolve();
    await desk.book('Returned: End mill');
  });

  const operator = await otto.sitDown('/cutlerycabinet/counter');
  await test.step('the operator parks and returns alone, and takes once the storeroom is self-service', async () => {
    const { scan, press, book, giveBack } = await counterOf(operator);
    await press('F4');
    await scan('MILL-10');
    await book('Put it in Main store');
    await scan('MILL-10');
    await book('Taken: End mill');
    await giveBack('F7');
    await expect(operator.getByRole('group', { name: 'How returns are taken in' })).toHaveCount(0);
    await book('Returned: End mill');
    await scan('DRILL-85');
    await expect(pageArea(operator).getByRole('alert')).toContainText('where an attendant hands it out');

    await navigate(page, '/catalogue/storerooms');
    await button(row(page, 'Main store'), 'Edit').click();
    await submitDialog(page, { 'Self-service': true });
    await scan('DRILL-85');
    await book('Taken: Drill');
    await navigate(operator, '/cutlerycabinet/slots');
    await expect(pageArea(operator)).toContainText(/This page is for tool cabinets.*Drill × 1/s);
    await operator.close();
  });

  await test.step('the attendant audits what waits, puts it back, and has a tool reground', async () => {
    await navigate(attendant, '/cutlerycabinet/approvals');
    await button(row(attendant, /Unapproved.*Wrong take/), 'Pass').click();
    await submitDialog(attendant);
    await navigate(attendant, '/tools/returns');
    await button(row(attendant, 'End mill'), 'Put back').click();
    await expect(dialog(attendant)).not.toContainText('slot');
    await submitDialog(attendant);

    await navigate(attendant, '/tools/regrinding');
    await button(row(attendant, 'Waiting'), 'Send out').click();
    await fillDialog(attendant, { Grinder: 'Sharp & Co' });
    await button(dialog(attendant), 'Send out').click();
    await expect(attendant.getByRole('document', { name: 'Dispatch note' })).toBeVisible();
    await button(dialog(attendant), 'Close').last().click();
    await button(row(attendant, 'At the grinder'), 'Receive back').click();
    await submitDialog(attendant, { Size: 'D9.8', 'Cost per piece': 3 });
    await expect(row(attendant, 'D9.8')).not.toContainText('Load');

    await navigate(attendant, '/stock/stores');
    await button(row(attendant, 'Reground'), 'Take').click();
    await submitDialog(attendant, { For: { choose: 'Otto' } });

    await navigate(attendant, '/cutlerycabinet/holdings');
    await button(row(attendant, 'Drill'), 'Return').click();
    await dialog(attendant).getByText('Wrong take', { exact: true }).click();
    await submitDialog(attendant);
    await expect(attendant.getByText('1 back in stock')).toBeVisible();

    await navigate(attendant, '/stock/counts');
    await button(pageArea(attendant), 'Start a count').first().click();
    await expect(dialog(attendant)).toContainText('Main store');
    await expect(dialog(attendant)).not.toContainText('Cabinet');
    await attendant.close();
  });

  await test.step('no page offers a slot, and those for cabinets say so', async () => {
    const forShelves = [
      'stock/stores',
      'stock/products',
      'stock/ledger',
      'reports/toolBoard',
      'tools/returns',
      'tools/storage',
      'tools/scrap',
      'tools/regrinding',
      'tools/records',
      'cutlerycabinet/holdings',
      'cutlerycabinet/approvals',
      'stock/counts',
      'stock/purchase',
      'stock/check',
      'reports/statement',
    ];
    for (const path of forShelves) {
      await navigate(page, `/${path}`);
      await expect(page).toHaveURL(new RegExp(path));
      await expect(pageArea(page).locator('.panel').first()).toBeVisible();
      await expect(pageArea(page).locator('[aria-busy=true]')).toHaveCount(0);
      await expect.soft(pageArea(page), path).not.toContainText(/slot|cabinet/i, { timeout: 2000 });
    }
    for (const path of [
      'cutlerycabinet/workOrders',
      'stock/inventory',
      'stock/plans',
      'stock/refill',
      'stock/discrepancies',
    ]) {
      await navigate(page, `/${path}`);
      await expect(pageArea(page)).toContainText('This page is for tool cabinets');
      await expect(pageArea(page).locator('.list-toolbar .ant-btn-primary')).toHaveCount(0);
    }
  });

  // Charged: a changeover, a regrind, two scrapped and one still out, and the reground tool's second take.
  const { rows } = await admin.call(movements.list, { pageSize: 100 });
  expect(rows.reduce((total, { charge }) => total + charge, 0)).toBe(5 * 12.5 + 3);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});

test('disabling a leaver shows what they hold, and returns it or hands it on', async ({ page, empty, hire }) => {
  test.slow();
  const { admin, storeroomId, lines } = await stockShelves(empty);
  const [otto, olga, pat] = [
    await hire('operator', 'Otto'),
    await hire('operator', 'Olga'),
    await hire('operator', 'Pat'),
  ];
  for (const { productId } of lines)
    await admin.call(tools.issue, { storeroomId, productId, quantity: 2, userId: otto.id });
  await otto.call(tools.park, { productId: lines[0].productId, quantity: 1, storage: 'personal' });
  const heldBy = async ({ id }) =>
    (await admin.call(tools.holdings, { holderId: id })).rows.map((one) => `${one.productName} ${one.quantity}`).sort();
  const control = (name: string | RegExp) => dialog(page).getByLabel(name, { exact: true });

  await empty.open(page, '/system/user');
  await row(page, 'Otto').getByRole('switch').click();
  await expect(dialog(page)).toContainText(/In use.*End mill.*Drill.*Parked.*Main store/s);
  await choose(page, control('For all'), 'Hand to a colleague');
  await dialog(page).locator('.ant-btn-primary').click();
  await expect(dialog(page)).toContainText('Choose the colleague who gets');
  await choose(page, control('Colleague: For all'), 'Olga');
  await choose(page, control(/^Drill/), 'Leave as it is');
  expect(await seriousFindings(page, '.in-hand')).toEqual([]);
  await submitDialog(page);
  await expect(row(page, 'Otto').getByRole('switch')).not.toBeChecked();
  expect([await heldBy(otto), await heldBy(olga)]).toEqual([['Drill 2'], ['End mill 2']]);

  await button(row(page, 'Otto'), 'Still in hand').click();
  await choose(page, control(/^Drill/), 'Return: to regrind');
  await submitDialog(page);
  expect(await heldBy(otto)).toEqual([]);

  await button(row(page, 'Olga'), 'Edit').click();
  await dialog(page).getByText('Disabled', { exact: true }).click();
  await choose(page, control(/^End mill/), 'Hand to a colleague');
  await choose(page, control(/^Colleague: End mill/), 'Pat');
  await submitDialog(page);
  expect(await heldBy(pat)).toEqual(['End mill 2']);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});
