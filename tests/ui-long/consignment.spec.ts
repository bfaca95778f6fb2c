import { expect } from '@playwright/test';
import { suppliers } from '@shared/catalogue/suppliers';
import { tools } from '@shared/crib/tools';
import { loading } from '@shared/stock/loading';
import { storerooms } from '@shared/stock/storerooms';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';

test('a supplier’s tools are received on consignment, used, and sent back from their slot', async ({ page, empty }) => {
  const admin = await empty.as('admin');
  const { deptId: orgId, userId } = (await admin.call(session.info, {})).user;
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Crib', orgId });
  const { productId, slotId } = await givenCrib(admin, orgId).stockedSlot({
    onHand: 0,
    product: { productName: 'Tap' },
  });
  const area = pageArea(page);

  await empty.open(page, '/stock/stores');
  await button(area, 'Receive').first().click();
  await expect(dialog(page).getByLabel('Supplier')).toBeVisible();
  await expect(dialog(page).getByLabel('Owner')).toHaveCount(0);
  const [dealer] = (await admin.call(suppliers.list, {})).rows;
  await admin.call(suppliers.edit, { ...dealer, consigned: true });
  await expect(dialog(page)).toContainText('As usual for the supplier');
  await choose(page, dialog(page).getByLabel('Owner'), 'Consigned: owed when taken');
  await fillDialog(page, { Product: { choose: 'Tap' }, Quantity: 8 });
  await submitDialog(page);
  await expect(page.getByText('8 of them on consignment')).toBeVisible();
  await expect(row(page, 'Tap')).toContainText('Consigned: Dealer');

  await admin.call(tools.issue, { storeroomId, productId, userId, quantity: 3 });
  await admin.call(loading.load, { slotId, storeroomId, quantity: 5 });
  await page.goto(`${empty.url}/cutlerycabinet/slots?slotId=${slotId}`);
  await expect(area.locator('.held-list').first()).toContainText('Consigned');
  await button(area.locator('.held-list').first(), 'Send back').click();
  await submitDialog(page, { Quantity: 1, Reason: 'Wanted elsewhere' });

  await page.goto(`${empty.url}/stock/consignment`);
  await expect(row(page, 'Tap').getByRole('cell')).toContainText(['Dealer', '4', '50.00', '8', '1', '3', '37.50']);
  await row(page, 'Tap').getByRole('link', { name: '3', exact: true }).click();
  await expect(row(page, 'Used')).toContainText('37.50');
});
