import { expect, type Page } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { machines } from '@shared/plant/machines';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { session } from '@shared/system/session';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { axeFindings } from '../support/page-audit';
import { test } from '../support/staff';

test.use({ viewport: { width: 1366, height: 768 } });

const shoot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
/** Without the schedule's preview. */
async function changeOnly(page: Page, label = 'Change without rescheduling') {
  await button(dialog(page), label).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

const inHours = (hours: number) => formatTime(Math.ceil(Date.now() / hour + hours) * hour, 'Asia/Shanghai');

test('an order is planned into free time with no operator, reported on, lowered to what is made, and raised', async ({
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const [lathe] = [
    await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId }),
    await admin.call(machines.add, { code: 'C1', name: 'Centre', orgId }),
  ];
  async function ordered(name: string, operations: object[]) {
    const { id: partId } = await admin.call(parts.add, { name, drawingNumber: name, operations });
    const form = { partId, quantity: 100, dueDate: '2099-01-01', accept: true };
    return admin.call(productionOrders.get, { id: (await admin.call(partRequestActions.add, form)).order.id });
  }
  const pin = await ordered('Pin', [{ name: 'Face' }]);
  const busy = { machineId: lathe.id, quantity: 100, startAt: inHours(-1), endAt: inHours(3) };
  await admin.call(planning.add, { orderId: pin.id, plans: [{ stepId: pin.steps[0].id, ...busy }] });
  const { id: orderId } = await ordered('Flange', [{ name: 'Turn', seconds: 72 }, { name: 'Mill' }]);
  const plans = async () => (await admin.call(productionPlans.list, { orderId })).rows;
  const page = await (await hire('planner', 'Paul')).sitDown('/production/order/order');
  await page.setViewportSize({ width: 1366, height: 768 });

  await button(row(page, 'Flange'), 'More').click();
  await page.getByRole('menuitem', { name: 'Plan by hand' }).click();
  await expect(dialog(page)).toContainText('no cycle time, so 8 working hours are offered');
  await shoot(page, 'plan-empty');
  await choose(page, dialog(page).getByLabel('Turn: Machine'), 'Lathe');
  await expect(dialog(page).getByLabel('Turn: Start')).toHaveValue(new RegExp(busy.endAt.slice(0, 16)));
  await choose(page, dialog(page).getByLabel('Mill: Machine'), 'Centre');
  await expect(dialog(page).getByLabel('Mill: End')).not.toHaveValue('');
  await shoot(page, 'plan');
  expect(await axeFindings(page)).toEqual([]);
  await submitDialog(page);
  const [turn, mill] = await plans();
  expect([turn, mill]).toMatchObject([
    { operatorId: null, overlapping: false, startAt: busy.endAt },
    { operatorId: null, startAt: turn.endAt },
  ]);

  const operator = await (await hire('operator', 'Otto')).sitDown();
  for (const [operation, Good] of Object.entries({ Turn: 80, Mill: 30 })) {
    const card = pageArea(operator).getByRole('listitem', { name: `Flange · ${operation}` });
    await expect(card).toContainText('Unassigned');
    await button(card, 'Report output').click();
    await submitDialog(operator, { Good });
  }
  await shoot(operator, 'operator');

  await row(page, 'Flange').getByRole('link').first().click();
  await button(pageArea(page), 'Change').click();
  await expect(dialog(page)).toContainText('Made so far: 30 good parts');
  await fillDialog(page, { Quantity: 20, Reason: 'The customer rang' });
  await button(dialog(page), 'Change without rescheduling').click();
  await expect(dialog(page)).toContainText('already has that many good parts');
  await shoot(page, 'change-refused');
  await fillDialog(page, { Quantity: 50 });
  await expect(dialog(page)).toContainText('“Turn” has already made 30 more');
  await page.mouse.move(0, 0);
  await shoot(page, 'change');
  expect(await axeFindings(page)).toEqual([]);
  await changeOnly(page);
  await expect(pageArea(page)).toContainText('Changed the order. Quantity: 100 → 50');
  expect((await plans()).map(({ quantity }) => quantity)).toEqual([80, 50]);

  await button(pageArea(page), 'Change').click();
  await fillDialog(page, { Quantity: 70, Reason: 'They rang again' });
  await changeOnly(page);
  await expect(pageArea(page)).toContainText('20 pieces of this order are still to be planned.');
  await shoot(page, 'raised');
  await button(pageArea(page), 'Plan by hand').click();
  await expect(dialog(page).getByLabel('Mill: Quantity')).toHaveValue('20');
  await submitDialog(page);
  await expect(pageArea(page)).not.toContainText('still to be planned');

  await empty.open(page, '/kanban/main');
  await expect(button(page.locator('.board-card').first(), 'Change')).toBeVisible();
  await shoot(page, 'board');
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('a demo order is raised from its card on the board, and another is offered machines and free times', async ({
    page,
    demo,
  }) => {
    await demo.open(page, '/kanban/main');
    const card = page
      .locator('.board-card')
      .filter({ has: button(page, '报工') })
      .first();
    await button(card, '变更').click({ timeout: 60_000 });
    const quantity = dialog(page).getByLabel('数量', { exact: true });
    await quantity.fill(String(Number(await quantity.inputValue()) + 40));
    await fillDialog(page, { 原因: '客户追加' });
    await shoot(page, 'change-zh');
    await changeOnly(page, '只变更，不重排');
    await expect(card).toContainText('待排 40');
    await shoot(page, 'board-zh');

    await page.goto(`${demo.url}/production/order/order`);
    await expect(row(page, '待排 40')).toBeVisible();
    await shoot(page, 'list-zh');
    await button(row(page, '待计划').filter({ hasText: '液压阀块' }), '更多').click();
    await page.getByRole('menuitem', { name: '手工排产' }).click();
    await expect(dialog(page).locator('.plan-line .ant-picker input').first()).not.toHaveValue('');
    await expect(dialog(page)).not.toContainText('同一时间');
    await shoot(page, 'plan-zh');
    await submitDialog(page);
  });
});
