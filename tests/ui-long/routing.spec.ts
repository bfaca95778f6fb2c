import { expect, type Page } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { machines } from '@shared/plant/machines';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { routing } from '@shared/production/routing';
import { session } from '@shared/system/session';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { axeFindings } from '../support/page-audit';
import { test } from '../support/staff';

const shoot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
const detailsOf = (page: Page, operation: string) => dialog(page).getByRole('group', { name: operation });

test('a planner groups machines, fills in a part, and sends an operation of its order out', async ({ empty, hire }) => {
  test.slow();
  const [admin, paul] = [await empty.as('admin'), await hire('planner', 'Paul')];
  const { user, factory } = await admin.call(session.info, {});
  const lathe = await admin.call(machines.add, { code: 'L-1', name: 'Lathe 1', orgId: user.deptId });
  await admin.call(machines.add, { code: 'L-2', name: 'Lathe 2', orgId: user.deptId });
  const page = await paul.sitDown('/catalogue/machines');

  await test.step('groups stay out of sight until a machine names one', async () => {
    await row(page, 'Lathe 1').waitFor();
    await expect(pageArea(page).getByText(/Machine group/)).toHaveCount(0);
    await button(row(page, 'Lathe 1'), 'Edit').click();
    await fillDialog(page, { 'Machine group': 'Turning' });
    await dialog(page).getByLabel('Model').click();
    await submitDialog(page);
    await expect(row(page, 'Lathe 1')).toContainText('Turning');
    await shoot(page, 'machines');
    await pageArea(page).getByRole('tab', { name: 'Machine groups' }).click();
    await button(row(page, 'Turning'), 'Edit').click();
    await fillDialog(page, { Machines: { choose: 'Lathe 2' } });
    await dialog(page).getByLabel('Group name').click();
    await submitDialog(page, { 'Group name': 'Lathes' });
    await expect(row(page, 'Lathes')).toContainText('Lathe 1, Lathe 2');
  });

  const operations = [{ name: 'Turn' }, { name: 'Plate' }, { name: 'Grind' }];
  const { id: partId } = await paul.call(parts.add, { name: 'Shaft', drawingNumber: 'S-1', operations });
  const request = await paul.call(partRequestActions.add, { partId, quantity: 100, dueDate: '2099-01-01' });
  const order = await paul.call(partRequestActions.accept, request);
  const stepsOf = async () => (await paul.call(routing.ofOrder, order)).operations;
  const now = Date.now();
  const times = { startAt: formatTime(now - hour, factory.timeZone), endAt: formatTime(now, factory.timeZone) };
  const plans = (await stepsOf()).map(({ id }) => ({ stepId: id, machineId: lathe.id, quantity: 100, ...times }));
  const { ids } = await paul.call(planning.add, { orderId: order.id, plans });
  await admin.call(reporting.report, { planId: ids[0], good: 40, ...times });

  await test.step("the part takes its last run's time and the rest, and its open order follows", async () => {
    await page.goto(`${empty.url}/catalogue/parts`);
    await button(pageArea(page), 'Add').click();
    await expect(dialog(page).getByLabel('Set-up time')).toHaveCount(0);
    await shoot(page, 'plain-part');
    await button(dialog(page), 'Cancel').click();

    await button(row(page, 'Shaft'), 'Edit').click();
    await expect(dialog(page)).toContainText('took 90 s each');
    await button(dialog(page), 'Details of operation 1').click();
    await fillDialog(page, { 'Set-up time': 'soon', 'Transfer batch': 20, 'First-piece check': true });
    await choose(page, detailsOf(page, 'Turn').getByLabel('Machine group'), 'Lathes');
    await dialog(page).locator('.ant-btn-primary').click();
    await expect(dialog(page)).toContainText('Set-up time must be a number');
    await expect(dialog(page).locator('.ant-input-status-error')).toHaveCount(1);
    await shoot(page, 'part-refused');
    await fillDialog(page, { 'Set-up time': 30 });
    await button(dialog(page), 'Use this time').click();
    await button(dialog(page), 'Details of operation 1').click();
    await expect(dialog(page)).toContainText('Set-up 30 min · Lathes · Batches of 20 · First-piece check');

    await button(dialog(page), 'Details of operation 2').click();
    await fillDialog(page, {
      'Done by a supplier': true,
      Supplier: 'Acme Plating',
      'Lead time': 3,
    });
    await dialog(page).getByLabel('Unit price').pressSequentially('0.05');
    await expect(dialog(page).getByLabel('Unit price')).toHaveValue('0.05');
    await dialog(page).getByLabel('Material').click();
    await expect(dialog(page).getByRole('checkbox', { name: /open orders/i })).toBeChecked();
    await shoot(page, 'part');
    expect(await axeFindings(page)).toEqual([]);
    await submitDialog(page);
    expect(await stepsOf()).toMatchObject([
      { seconds: 90, setupMinutes: 30, batch: 20, firstPiece: true, machineGroupId: expect.any(Number) },
      { supplierName: 'Acme Plating', leadDays: 3, price: 0.05, plans: 0 },
      { supplierId: null, plans: 1 },
    ]);
  });

  await test.step("the order's own operations change, and the part's stay", async () => {
    await page.goto(`${empty.url}/production/order/order`);
    await row(page, 'Shaft').getByRole('link').first().click();
    await button(pageArea(page), 'Edit operations').click();
    await button(dialog(page), 'Details of operation 1').click();
    await expect(detailsOf(page, 'Turn').getByLabel('Done by a supplier')).toBeDisabled();
    await detailsOf(page, 'Turn').getByLabel('Set-up time').fill('');
    await button(dialog(page), 'Details of operation 3').click();
    await detailsOf(page, 'Grind').getByLabel('Done by a supplier').click();
    await choose(page, detailsOf(page, 'Grind').getByLabel('Supplier', { exact: true }), 'Acme');
    await expect(dialog(page)).toContainText("Saving deletes this operation's plans (1)");
    await shoot(page, 'order-operations');
    await submitDialog(page);
    await expect(pageArea(page)).toContainText('Grind is now done by Acme Plating');
    await expect(pageArea(page)).toContainText('Changed Turn. Set-up time: 30 → -');
    await shoot(page, 'order');
    expect(await paul.call(parts.get, { id: partId })).toMatchObject({
      setupTimes: '30 → - → -',
      supplierNames: '- → Acme Plating → -',
    });
  });

  await test.step('a new revision copies all of it', async () => {
    await page.goto(`${empty.url}/catalogue/parts`);
    await button(row(page, 'Shaft'), 'More').click();
    await page.getByRole('menuitem', { name: 'New revision' }).click();
    await submitDialog(page, { Revision: 'B' });
    const [first, second] = (await paul.call(parts.list, {})).rows.map((part) =>
      part.operations.map(({ id: _id, ...operation }) => operation),
    );
    expect(second).toEqual(first);
  });
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('a part with one operation unfolds, and an order shows what its operations have', async ({ hire }) => {
    const paul = await hire('planner', 'Paul');
    const page = await paul.sitDown('/catalogue/parts');
    await button(pageArea(page), '新增').first().click();
    await fillDialog(page, { 零件名称: '轴套', 图号: 'Z-1', 单件工时: 180 });
    await shoot(page, 'plain-part-zh');
    await button(dialog(page), '详细').click();
    await fillDialog(page, { 准备时间: 45, 首件检验: true });
    await shoot(page, 'one-operation-zh');
    await submitDialog(page);
    const [part] = (await paul.call(parts.list, {})).rows;
    expect(part.operations).toMatchObject([{ name: '加工', seconds: 180, setupMinutes: 45, firstPiece: true }]);

    const plating = { name: '镀锌', supplierName: '某电镀厂', leadDays: 3, inspected: true };
    await paul.call(parts.edit, { ...part, operations: [...part.operations, plating, { name: '磨外圆' }] });
    const request = await paul.call(partRequestActions.add, { partId: part.id, quantity: 50, dueDate: '2099-01-01' });
    await paul.call(partRequestActions.accept, request);
    await expect(row(page, '轴套')).toContainText('镀锌');
    await button(row(page, '轴套'), '修改').click();
    await expect(dialog(page)).toContainText('某电镀厂 · 3 天 · 检验后转序');
    await button(dialog(page), '第 1 道工序的详细设置').click();
    await expect(dialog(page)).toContainText('1 张未完成订单');
    await shoot(page, 'part-zh');
  });
});
