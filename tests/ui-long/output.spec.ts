import { expect } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { lotActions } from '@shared/production/lot-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { partRequestActions } from '@shared/production/part-request-actions';
import { session } from '@shared/system/session';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { test } from '../support/staff';

test('a supervisor corrects a report, hears of scrap at inspection, and is shown what finishing leaves behind', async ({
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const [sue, otto] = [await hire('supervisor', 'Sue'), await hire('operator', 'Otto')];
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  const operations = [{ name: 'Turn' }, { name: 'Mill' }];
  const { id: partId } = await admin.call(parts.add, { name: 'Flange', drawingNumber: 'F-1', operations });
  const asked = await admin.call(partRequestActions.add, { partId, quantity: 50, dueDate: '2999-01-01' });
  const { id: orderId } = await admin.call(partRequestActions.accept, asked);
  const { steps, now } = await admin.call(productionPlans.sheet, { id: orderId });
  const plan = { machineId, operatorId: otto.id, quantity: 50, startAt: now, endAt: '2999-01-01' };
  const { ids } = await admin.call(planning.add, { orderId, plans: steps.map(({ id }) => ({ ...plan, stepId: id })) });
  const report = (planId: number, good: number) =>
    otto.call(reporting.report, { planId, good, startAt: now, endAt: now });
  await report(ids[0], 52);
  const { lotId } = await report(ids[1], 20);

  const page = await sue.sitDown('/production/output?view=reports');
  await button(row(page, 'Turn'), 'Correct').click();
  await fillDialog(page, { Good: 5, Reason: 'Mistyped' });
  await button(dialog(page), 'Correct').click();
  await expect(dialog(page)).toContainText('At least 20');
  await submitDialog(page, { Good: 25 });
  await expect(row(page, 'Turn').getByLabel('Corrected: Mistyped')).toBeVisible();

  await report(ids[0], 25);
  await admin.call(lotActions.inspect, { lotId, accepted: 15, rejected: 5, defects: ['size'] });
  await button(page, 'Reminders: 2 waiting').click();
  await page.locator('.reminder', { hasText: 'Short after scrap 1' }).click();
  await expect(page).toHaveURL(/short=true/);
  await expect(row(page, '5 short')).toContainText('30%');
  const card = pageArea(await otto.sitDown()).getByRole('listitem', { name: 'Flange · Turn' });
  await expect(card).toContainText('45 of 50 made · 5 to make again');

  await page.goto(`${empty.url}/production/order/detail/${orderId}`);
  await expect(pageArea(page)).toContainText('Good: 52 → 25');
  await button(pageArea(page), 'Finish').click();
  await expect(dialog(page)).toContainText('30 have passed “Turn” and not “Mill”');
});
