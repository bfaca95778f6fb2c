import { expect } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { downtimes } from '@shared/plant/downtime';
import { machines } from '@shared/plant/machines';
import { jobRuns } from '@shared/production/job-runs';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { session } from '@shared/system/session';
import { button, dialog, pageArea, row, submitDialog } from '../support/console';
import { test } from '../support/staff';

const inHours = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');

test("a stop gets its reason on the machine's page, and a fault leads the planner to the schedule's preview", async ({
  empty,
  hire,
}) => {
  test.slow();
  const admin = await empty.as('admin');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  const part = { name: 'Flange', drawingNumber: 'F-1', operations: [{ name: 'Turn' }] };
  const { id: partId } = await admin.call(parts.add, part);
  const asked = await admin.call(partRequestActions.add, { partId, quantity: 100, dueDate: inHours(99).slice(0, 10) });
  const { id: orderId } = await admin.call(partRequestActions.accept, asked);
  const [{ id: stepId }] = (await admin.call(productionOrders.get, { id: orderId })).steps;
  const plan = { stepId, machineId, quantity: 100, startAt: inHours(-1), endAt: inHours(9) };
  const [planId] = (await admin.call(planning.add, { orderId, plans: [plan] })).ids;

  const page = await (await hire('supervisor', 'Sam')).sitDown('/index');
  const onOverview = pageArea(page).locator('.overview-machines');
  await expect(onOverview).toContainText('1 of 1 planned');
  await admin.call(jobRuns.start, { planId });
  await expect(onOverview).toContainText('1 of 1 running');
  await admin.call(jobRuns.stop, { machineId, reason: 'other' });
  await expect(onOverview).toContainText('Stopped');

  await onOverview.getByRole('link', { name: 'Lathe' }).click();
  await button(row(page, 'Stopped'), 'Change reason').click();
  await dialog(page).getByRole('combobox').click();
  await page.getByTitle('Machine fault').click();
  await dialog(page).getByRole('textbox').fill('Spindle noise');
  await submitDialog(page);
  await expect(row(page, 'Machine fault')).toContainText('Spindle noise');
  await page.goto(`${empty.url}/index`);
  await expect(button(page, 'Plan around it…')).toBeVisible();
  await page.goto(`${empty.url}/catalogue/machine-states`);
  await expect(row(page, 'Machine fault')).toBeVisible();

  await page.goto(`${empty.url}/production/order/order`);
  await page.getByRole('button', { name: /^Reminders/ }).click();
  await page.getByRole('menuitem', { name: /Machine faults/ }).click();
  await expect(button(page, 'Plan around it…')).toBeVisible();
  await button(page, 'Plan around it…').click();
  await button(dialog(page), '+4 h').click();
  await button(dialog(page), 'See what moves…').click();
  await expect(button(dialog(page), 'Accept')).toBeVisible();
  await button(dialog(page), 'Accept').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(pageArea(page).locator('.fault-offers')).toBeHidden();
  expect((await admin.call(downtimes.list, {})).rows).toMatchObject([{ kind: 'breakdown', reason: 'Spindle noise' }]);
});
