import { expect } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { partRequestActions } from '@shared/production/part-request-actions';
import { session } from '@shared/system/session';
import { button, pageArea, submitDialog } from '../support/console';
import { test } from '../support/staff';

test('the board and the badge follow the work live, and each card has its next step', async ({ page, empty, hire }) => {
  const admin = await empty.open(page, '/kanban/main');
  const lane = (name: string) => pageArea(page).locator(`[data-lane=${name}]`);
  await expect(lane('toAccept')).toContainText('Nothing is waiting');

  const { id: partId } = await admin.call(parts.add, { name: 'Flange', drawingNumber: 'F-1' });
  const partRequest = () => admin.call(partRequestActions.add, { partId, quantity: 10, dueDate: '2020-01-01' });
  const { id: orderId } = await admin.call(partRequestActions.accept, await partRequest());
  for (let count = 0; count < 31; count += 1) await partRequest();
  await expect(button(page, 'Reminders: 32 waiting')).toBeVisible();
  await expect(lane('toAccept')).toContainText('First 30 of 31');

  await button(lane('toAccept'), 'Accept').first().click();
  await expect(lane('toPlan').getByRole('heading', { level: 2 })).toHaveText('To plan 2');
  await expect(lane('toAccept')).not.toContainText('First 30');

  const otto = await hire('operator', 'Otto');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  const { steps, now } = await admin.call(productionPlans.sheet, { id: orderId });
  const plan = { stepId: steps[0].id, machineId, operatorId: otto.id, quantity: 10 };
  const { ids } = await admin.call(planning.add, {
    orderId,
    plans: [{ ...plan, startAt: now, endAt: '2999-01-01' }],
  });

  await test.step("an operator's home page has their plan, and follows their report", async () => {
    const home = pageArea(await otto.sitDown());
    await expect(button(home.getByRole('listitem', { name: 'Flange' }), 'Report output')).toBeVisible();
    await otto.call(reporting.report, { planId: ids[0], good: 4, startAt: now, endAt: now });
    await expect(home.getByRole('link', { name: 'Output 4' }).first()).toBeVisible();
    await expect(home.getByText('To inspect')).toHaveCount(0);
  });

  await expect(lane('underway')).toContainText('40%');
  await button(lane('toInspect'), 'Inspect').click();
  await submitDialog(page, { Accepted: 4 });
  await expect(lane('toStockIn')).toContainText('4 pcs');
  await expect(lane('toInspect')).toContainText('Nothing is waiting');
});
