import { expect } from '@playwright/test';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { productionOrders } from '@shared/production/orders';
import { parts } from '@shared/production/parts';
import { test } from '../support/browser';
import { button, dialog, pageArea, row } from '../support/console';
import { messagesOf } from '../support/messages';
import { workbookOf } from '../support/sheets';

const approvals = '/cutlerycabinet/approvals?status=unapproved';

/** Those of one group use different rows of the demo. */
const groups = {
  'in production and the crib': [
    ['/production/quality/addQuality?view=rework', 'action.reworked'],
    ['/cutlerycabinet/workOrders', 'workOrder.action.settle'],
    [approvals, 'approval.bulk.fail'],
    [approvals, 'approval.bulk.approve'],
  ],
  'of alarms and losses': [
    ['/cutlerycabinet/alarms?status=automatic&confirmStatus=unconfirmed', 'action.confirm'],
    ['/monitor/deliveries', 'action.retry'],
    [approvals, 'approval.bulk.reject'],
  ],
};

for (const [name, actions] of Object.entries(groups)) {
  test(`the demo's queues ${name} are worked off several rows at once`, async ({ page, demo }) => {
    // The demo's one finished order is flagged, and cannot be settled until that is cleared.
    const admin = await demo.as('admin');
    const [flagged] = (await admin.call(cabinetOrders.list, { status: 'finished' })).rows;
    await admin.call(orderSteps.clearFlag, { id: flagged.id, note: 'Checked' });

    for (const [path, key] of actions) {
      await test.step(key, async () => {
        const label = messagesOf('en').get(key);
        await demo.open(page, path);
        await row(page).first().waitFor();
        await pageArea(page).locator('thead:visible').getByRole('checkbox').check();
        await pageArea(page)
          .locator('.list-toolbar')
          .getByRole('button', { name: new RegExp(`^${label} \\(\\d+\\)$`) })
          .click();
        const rows = dialog(page).getByRole('listitem');
        await rows.first().waitFor();
        const total = await rows.count();
        for (const note of await dialog(page).locator('textarea:visible').all()) await note.fill('Checked');
        await button(dialog(page), `${label} (${total})`).click();
        await expect(page.getByText(new RegExp(`^(${label}: ${total}|${total} of ${total}) done$`))).toBeVisible();
      });
    }
  });
}

test('a sheet of orders is raised and accepted in one step', async ({ page, empty }) => {
  const admin = await empty.open(page, '/production/order/order');
  await admin.call(parts.add, { name: 'Flange', drawingNumber: 'F-1', operations: [{ name: 'Turn' }] });
  await button(pageArea(page), 'Import').first().click();
  await expect(dialog(page).getByLabel(/^Accept the new work orders at once/)).toBeChecked();
  const sheet = [
    ['图号', '数量', '交期'],
    ['F-1', 40, '2099-01-01'],
    ['F-1', 60, '2099-02-01'],
  ];
  await dialog(page)
    .locator('[type=file]')
    .setInputFiles({ name: 'orders.xlsx', mimeType: 'application/octet-stream', buffer: workbookOf(sheet) });
  await button(dialog(page), 'Import').click();

  await expect(row(page, 'To plan')).toHaveCount(2);
  expect((await admin.call(productionOrders.list, {})).rows.map(({ quantity }) => quantity)).toEqual([40, 60]);
});
