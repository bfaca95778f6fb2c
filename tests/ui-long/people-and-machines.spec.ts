import { expect, type Page } from '@playwright/test';
import { day, formatTime } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { machines } from '@shared/plant/machines';
import { lotActions } from '@shared/production/lot-actions';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionOrders } from '@shared/production/orders';
import { reporting } from '@shared/production/reporting';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import type { Factory } from '../support/browser';
import { button, dialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { test } from '../support/staff';

const section = (page: Page, name: string) =>
  pageArea(page).locator('section.panel', { has: page.getByRole('heading', { name, exact: true }) });
const figure = (page: Page, name: string) => pageArea(page).locator('.figure', { hasText: name });
const inDays = (days: number) => formatTime(Date.now() + days * day, 'Asia/Shanghai');

async function start(empty: Factory) {
  const admin = await empty.as('admin');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const { slotId } = await givenCrib(admin, orgId).stockedSlot();
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  return { admin, slotId, machineId };
}

test("a person's page shows what they hold as it changes, and to each caller only what their lists do", async ({
  empty,
  hire,
}) => {
  test.slow();
  const { admin, slotId, machineId } = await start(empty);
  const [ada, otto, olga] = [
    await hire('attendant', 'Ada'),
    await hire('operator', 'Otto'),
    await hire('operator', 'Olga'),
  ];

  const page = await ada.sitDown(`/people/${otto.id}`);
  await expect(section(page, 'Holds now')).toContainText('No tools in hand');
  await otto.call(tools.take, { slotId, quantity: 3, machineId });
  await expect(section(page, 'Holds now')).toContainText(/3 in use.*End mill.*Lathe/);
  await expect(section(page, 'Recent takes')).toContainText('End mill');
  await expect(pageArea(page)).not.toContainText(/BADGE|Tool cost|Roles/);
  await expect(button(pageArea(page), 'Edit')).toHaveCount(0);

  await button(section(page, 'Holds now'), 'More').click();
  await page.getByRole('menuitem', { name: 'Hand over' }).click();
  await submitDialog(page, { Colleague: { choose: 'Olga' }, Quantity: 1 });
  await section(page, 'Holds now').getByRole('link', { name: '2 in use' }).click();
  await expect(row(page)).toHaveText([/Otto/]);

  const own = await olga.sitDown();
  await button(own, 'Olga').click();
  await own.getByRole('menuitem', { name: 'My tools and work' }).click();
  await button(section(own, 'Holds now'), 'Return').click();
  await dialog(own).getByText('Changeover').click();
  await submitDialog(own);
  await expect(section(own, 'Holds now')).toContainText('No tools in hand');

  await admin.call(users.changeStatus, { userId: otto.id, status: '1' });
  await empty.open(page, `/people/${otto.id}`);
  await expect(pageArea(page).getByRole('heading', { name: /Otto/ })).toContainText('Disabled');
  await expect(figure(page, 'Tool cost this month')).toContainText('37.50');
  await button(pageArea(page), 'Edit').click();
  await submitDialog(page, { 'Full name': 'Otto Senior' });
  await expect(pageArea(page).getByRole('heading', { name: /Otto Senior/ })).toBeVisible();
  await figure(page, 'Tool cost this month').click();
  await expect(row(page, 'End mill')).toContainText('37.50');
});

test("an order's page says whether it will be late, and leads to its machine's", async ({ empty, hire }) => {
  test.slow();
  const { admin, slotId, machineId } = await start(empty);
  const [sue, otto] = [await hire('supervisor', 'Sue'), await hire('operator', 'Otto')];

  const page = await sue.sitDown(`/catalogue/machine/${machineId}`);
  await button(pageArea(page), 'Label').click();
  await expect(dialog(page).locator('.label')).toContainText(/L1.*Lathe/);
  await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();
  await button(pageArea(page), 'Edit').click();
  await submitDialog(page, { Model: 'CK6140' });
  await expect(pageArea(page).locator('.record-facts')).toContainText('CK6140');
  await expect(pageArea(page)).not.toContainText(/Planned|Load|Tool cost/);

  const { id: partId } = await admin.call(parts.add, {
    name: 'Flange',
    drawingNumber: 'F-1',
    operations: [{ name: 'Turn' }],
  });
  const asked = await admin.call(partRequestActions.add, { partId, quantity: 100, dueDate: inDays(1).slice(0, 10) });
  const { id: orderId } = await admin.call(partRequestActions.accept, asked);
  await page.goto(`${empty.url}/production/order/detail/${orderId}`);
  const verdict = pageArea(page).locator('.order-verdict');
  await expect(verdict).toContainText(/Possible.*If scheduled now.*“Turn” has no plan yet for 100 of its pieces/);

  const [{ id: stepId }] = (await admin.call(productionOrders.get, { id: orderId })).steps;
  const plan = { stepId, machineId, operatorId: otto.id, quantity: 100, startAt: inDays(-2), endAt: inDays(3) };
  const [planId] = (await admin.call(planning.add, { orderId, plans: [plan] })).ids;
  // 72 minutes a piece, so the other 80 take four more days.
  const { lotId } = await otto.call(reporting.report, { planId, good: 20, startAt: inDays(-1), endAt: inDays(0) });
  await expect(verdict).toContainText(/At risk.*3 days after it is due/);
  await expect(row(page, 'Turn').first()).toContainText(/4,3[12]\d(\.\d)? s a piece/);
  await expect(pageArea(page).locator('.order-stages')).toBeInViewport({ ratio: 1 });

  await admin.call(lotActions.inspect, { lotId, accepted: 20 });
  await admin.call(lotActions.stockIn, { lotId, quantity: 20, location: 'A-1' });
  await admin.call(lotActions.ship, { customer: 'Globex', deliveryNote: 'DN-1', lines: [{ lotId, quantity: 5 }] });
  await expect(section(page, 'Shipped to')).toContainText(/Globex.*5.*DN-1/);

  await otto.call(tools.take, { slotId, quantity: 2 });
  await pageArea(page).locator('.order-outlook').getByRole('link', { name: 'Lathe' }).click();
  await expect(section(page, 'Planned now')).toContainText(/Flange · Turn.*Otto.*20 of 100 made/);
  await expect(figure(page, 'Load')).toContainText('43%');
  await expect(figure(page, 'Good pieces')).toContainText('20');
  await expect(figure(page, 'Tool cost this month')).toContainText('25.00');
  await expect(section(page, 'Tools on it')).toContainText(/End mill.*Otto/);
  await expect(pageArea(page)).not.toContainText('Running');

  await page.goto(`${empty.url}/production/order/order`);
  await expect(row(page, 'Flange')).toContainText('At risk');
});
