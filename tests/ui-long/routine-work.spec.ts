import { expect, type Page } from '@playwright/test';
import { alarms } from '@shared/alarms/alarms';
import { discrepancies } from '@shared/cabinet-link/cabinet-events';
import { brands } from '@shared/catalogue/brands';
import { approvals } from '@shared/crib/approvals';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { newOrders } from '@shared/crib/new-orders';
import { tools } from '@shared/crib/tools';
import { machines } from '@shared/plant/machines';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { configuration } from '@shared/system/configuration';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import type { Client } from '../support/client';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { axeFindings } from '../support/page-audit';
import { inDatabase } from '../support/server-process';
import { test } from '../support/staff';

/** Ticks every row, and presses the toolbar's button, whose label must have the count. */
async function onAll(page: Page, label: string) {
  await row(page).first().waitFor({ timeout: 60_000 });
  await pageArea(page).locator('thead:visible').getByRole('checkbox').check();
  await button(pageArea(page), label).click();
}

const shoot = (page: Page, name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const companyOf = async (admin: Client) => (await admin.call(session.info, {})).user.deptId;
const flange = { name: 'Flange', drawingNumber: 'F-1', operations: [{ name: 'Turn' }] };

test('an order is raised in one step, and accepting several says which was refused and does none twice', async ({
  empty,
  hire,
}) => {
  const paul = await hire('planner', 'Paul');
  const { id: partId } = await paul.call(parts.add, flange);
  const page = await paul.sitDown('/production/order/order');
  await button(pageArea(page), 'New order').first().click();
  await fillDialog(page, { Part: { choose: 'Flange' }, Quantity: 100, Due: '2099-01-01' });
  await dialog(page).getByLabel('Note').focus();
  await shoot(page, 'new-order');
  await submitDialog(page);
  await expect(row(page, 'Flange')).toContainText('To plan');

  const form = { partId, quantity: 5, dueDate: '2099-01-02' };
  const raise = () => paul.call(partRequestActions.add, form);
  const [first, changed, last] = [await raise(), await raise(), await raise()];
  await page.goto(`${empty.url}/workorder/workorder/wait`);
  await onAll(page, 'Accept (3)');
  await paul.call(partRequestActions.edit, { ...form, id: changed.id, quantity: 50 });
  // The server accepts the last one, and its answers are lost.
  await page.route(`**/${last.id}/accept`, (route) => route.fetch().then(() => route.abort()));
  await button(dialog(page), 'Accept (3)').click();
  await expect(button(dialog(page), 'Try again (2)')).toBeVisible();
  await page.unrouteAll();
  await button(dialog(page), 'Try again (2)').click();

  await expect(dialog(page).getByRole('alert')).toContainText('2 of 3 done. Those that are not (1)');
  await expect(dialog(page).getByRole('listitem')).toContainText([
    `${changed.code} has just been changed`,
    first.code,
    last.code,
  ]);
  // A button is paler under the pointer.
  await page.mouse.move(0, 0);
  await shoot(page, 'refused');
  expect(await axeFindings(page)).toEqual([]);
  expect((await paul.call(productionOrders.list, {})).total).toBe(3);
  await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();

  await button(pageArea(page), 'Send back (1)').click();
  await button(dialog(page), 'Send back (1)').click();
  await expect(dialog(page)).toContainText('Reason cannot be empty');
  await submitDialog(page, { Reason: 'No material' });
  expect(await paul.call(partRequests.get, changed)).toMatchObject({
    status: 'sentBack',
    sendBackReason: 'No material',
  });

  await page.goto(`${empty.url}/production/plans`);
  await pageArea(page).getByLabel('Plan an order').click();
  await expect(page.locator('.picker-option').first()).toContainText('Flange · To plan');
});

test('lots are passed whole and stocked in together, and only complete orders are finished together', async ({
  page,
  empty,
}) => {
  const admin = await empty.as('admin');
  const { userId: operatorId, deptId: orgId } = (await admin.call(session.info, {})).user;
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  const { id: partId } = await admin.call(parts.add, flange);
  async function lotOf(good: number) {
    const { order } = await admin.call(partRequestActions.add, {
      partId,
      quantity: 10,
      dueDate: '2999-01-01',
      accept: true,
    });
    const { steps, now } = await admin.call(productionPlans.sheet, order);
    const plan = { stepId: steps[0].id, machineId, operatorId, quantity: 10, startAt: now, endAt: '2999-01-01' };
    const { ids } = await admin.call(planning.add, { orderId: order.id, plans: [plan] });
    return admin.call(reporting.report, { planId: ids[0], good, startAt: now, endAt: now });
  }
  for (const good of [10, 10, 6]) await lotOf(good);
  await admin.call(lotActions.hold, { lotId: (await lotOf(10)).lotId, reason: 'Doubt' });

  await empty.open(page, '/production/quality/addQuality');
  await onAll(page, 'Pass whole (3)');
  await expect(dialog(page)).toContainText('stay as they are: 1');
  await submitDialog(page);

  await page.goto(`${empty.url}/production/stock/addStock`);
  await onAll(page, 'Stock in (3)');
  await fillDialog(page, { Location: 'A-1' });
  await expect(dialog(page).getByRole('listitem').last()).toContainText('× 6 → A-1');
  await shoot(page, 'stock-in');
  // The first lot is stocked in, and its answers are lost. The location is then changed for the others.
  await page.route(
    () => true,
    (route) => (route.request().method() === 'GET' ? route.continue() : route.fetch().then(() => route.abort())),
  );
  await button(dialog(page), 'Stock in (3)').click();
  await expect(button(dialog(page), 'Try again (3)')).toBeVisible();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await fillDialog(page, { Location: 'B-2' });
  await button(dialog(page), 'Try again (3)').click();
  await expect(dialog(page).getByRole('alert')).toHaveText('3 of 3 done');
  await expect(dialog(page).getByRole('listitem')).toContainText([/→ A-1.*An earlier try did this/, /→ B-2/, /→ B-2/]);
  await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();
  expect((await admin.call(lots.goods, {})).rows.map(({ inStock }) => inStock)).toEqual([10, 10, 6, 0]);

  await page.goto(`${empty.url}/production/order/order`);
  await onAll(page, 'Finish (2)');
  await submitDialog(page);
  expect((await admin.call(productionOrders.list, { status: 3 })).total).toBe(2);
});

test("returns are passed together, except one's own, and rows that differ only in condition show it", async ({
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const given = givenCrib(admin, await companyOf(admin));
  const [sue, otto] = [await hire('supervisor', 'Sue'), await hire('operator', 'Otto')];
  const { slotId, productId, codes } = await given.stockedSlot({ onHand: 8 });
  for (const [person, reason] of [
    [sue, 'scrap'],
    [otto, 'scrap'],
    [otto, 'grinding'],
  ] as const) {
    await person.call(tools.take, { slotId, quantity: 1 });
    await person.call(tools.return, { productId, quantity: 1, reason });
  }
  const page = await sue.sitDown('/cutlerycabinet/approvals');
  await onAll(page, 'Pass returns (2)');
  await submitDialog(page);
  expect((await sue.call(approvals.list, { open: true })).rows).toMatchObject([{ own: true }]);

  await otto.call(tools.take, { slotId, quantity: 2 });
  inDatabase(empty.file, "update tool set condition = 'reground' where code = ?", codes[3]);
  await page.goto(`${empty.url}/cutlerycabinet/holdings`);
  await expect(row(page, 'End mill')).toHaveCount(2);
  await expect(row(page, 'Reground')).toHaveCount(1);
  await shoot(page, 'holdings');

  await test.step('cabinet orders are accepted together', async () => {
    for (const { slotId: id } of [await given.stockedSlot(), await given.stockedSlot()])
      await sue.call(newOrders.replenish, { name: 'Refill', receiverId: sue.id, lines: [{ slotId: id, quantity: 1 }] });
    await page.goto(`${empty.url}/cutlerycabinet/workOrders`);
    await onAll(page, 'Accept (2)');
    await submitDialog(page);
    await expect(button(pageArea(page), 'Settle')).toBeDisabled();
    expect((await sue.call(cabinetOrders.list, { status: 'received' })).total).toBe(2);
  });

  await test.step("a paper slip keeps its person and time from one of the dialog's tabs to the next", async () => {
    await page.goto(`${empty.url}/stock/ledger`);
    await button(pageArea(page), 'Enter a paper slip').click();
    await fillDialog(page, { For: { choose: 'Otto' }, 'Time on the slip': '2026-03-10 08:30:00' });
    for (const kind of ['Return', 'Park', 'Take from a slot']) {
      await dialog(page).locator('.ant-segmented').getByText(kind, { exact: true }).click();
      await expect(dialog(page).locator('.ant-segmented-item-selected')).toHaveText(kind);
      await expect(dialog(page).getByLabel('Time on the slip')).toHaveValue(/^2026-03-10 08:30/);
      await expect(dialog(page).locator('.ant-form-item').first()).toContainText('Otto');
    }
  });
});

test('registrations are approved or turned down together', async ({ page, empty }) => {
  const admin = await empty.as('admin');
  const [open] = (await admin.call(configuration.list, { configKey: 'sys.account.registerUser' })).rows;
  await admin.call(configuration.edit, { ...open, configValue: 'true' });
  for (const username of ['ann', 'ben', 'spam', 'junk', 'late'])
    await admin.call(session.register, { username, password: 'correct horse 7' });

  await empty.open(page, '/system/user?pending=true');
  await expect(row(page)).toHaveCount(5, { timeout: 60_000 });
  await button(row(page, 'junk'), 'More').click();
  await page.getByRole('menuitem', { name: 'Turn down' }).click();
  await page.locator('.ant-modal-confirm-btns').getByRole('button').last().click();
  await expect(row(page)).toHaveCount(4);
  for (const name of ['spam', 'late']) await row(page, name).getByRole('checkbox').check();
  await button(pageArea(page), 'Turn down (2)').click();
  const [late] = (await admin.call(users.list, { userName: 'late' })).rows;
  const [{ roleId }] = (await admin.call(roles.list, { roleKey: 'operator' })).rows;
  await admin.call(users.edit, { ...late, sex: null, status: '0', roleIds: [roleId] });
  await button(dialog(page), 'Turn down (2)').click();
  await expect(dialog(page).getByRole('listitem').first()).toContainText(/late.*Someone else has changed/);
  await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();
  await expect(row(page)).toHaveCount(2);
  await onAll(page, 'Approve (2)');
  await dialog(page).getByLabel('Organization').click();
  await page.locator('.ant-select-dropdown:visible').getByText('Acme').click();
  await fillDialog(page, { Roles: { choose: 'Operator' } });
  await dialog(page).getByLabel('Organization').focus();
  await shoot(page, 'registrations');
  await submitDialog(page);
  const others = (await admin.call(users.list, {})).rows.filter(({ userName }) => userName !== 'admin');
  expect(others).toMatchObject([1, 2, 3].map(() => ({ status: '0', roleNames: 'Operator' })));
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test("the demo's alarms are handled together, and its discrepancies closed", async ({ page, demo }) => {
    const admin = await demo.open(page, '/cutlerycabinet/alarms?status=pending');
    const pending = async () => (await admin.call(alarms.list, { status: 'pending' })).total;
    const before = await pending();
    for (const index of [0, 1, 2]) await row(page).nth(index).getByRole('checkbox').check({ timeout: 60_000 });
    await button(pageArea(page), '处理 (3)').click();
    await dialog(page).locator('textarea').fill('已查看');
    await shoot(page, 'alarms-zh');
    await submitDialog(page);
    expect(await pending()).toBe(before - 3);

    const open = async () => (await admin.call(discrepancies.list, { status: 'open' })).total;
    await page.goto(`${demo.url}/stock/discrepancies`);
    await onAll(page, `关闭 (${await open()})`);
    await dialog(page).locator('textarea').fill('已盘点');
    await submitDialog(page);
    expect(await open()).toBe(0);
  });
});

test("a slot's cell shows its whole brand beside any state", async ({ page, empty }) => {
  const admin = await empty.as('admin');
  const { id: brandId } = await admin.call(brands.add, { name: 'Kennametal', contact: '555', sort: 0 });
  await givenCrib(admin, await companyOf(admin)).stockedSlot({
    onHand: 1,
    product: { brandId },
    cabinet: { takeX: 6 },
  });
  await empty.open(page, '/cutlerycabinet/slots');
  const brand = pageArea(page).locator('.slot-head:has(em) .slot-brand');
  await brand.waitFor({ timeout: 60_000 });
  await shoot(page, 'slots');
  expect(await brand.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
});
