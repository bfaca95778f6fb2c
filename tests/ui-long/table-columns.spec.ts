import { expect } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { test } from '../support/browser';
import { button, choose, dialog, pageArea, row, submitDialog } from '../support/console';
import { openAs, test as onOtherBackend } from '../support/other-backend';
import { axeFindings, navigate, readinessOf } from '../support/page-audit';

test('a list follows its custom columns and its definition at once, and both can be reset', async ({ page, empty }) => {
  const ready = readinessOf(page);
  const admin = await empty.open(page, '/catalogue/brands');
  await admin.call(brands.add, { name: 'Sandvik', code: '高速钢', contact: '555', sort: 1 });
  await admin.call(brands.add, { name: 'Walter', code: 'WT', contact: '777', sort: 2 });
  const area = pageArea(page);
  const headers = area.locator('.data-table thead th');

  await test.step('hide, reorder by keyboard and by dragging, from the toolbar', async () => {
    await button(area, 'Columns').click();
    await dialog(page).getByRole('checkbox', { name: 'Logo' }).uncheck();
    await button(dialog(page), 'Move Code down').focus();
    for (let presses = 0; presses < 3; presses += 1) await page.keyboard.press('Enter');
    await expect(button(dialog(page), 'Move Code down')).toBeFocused();
    const cell = (name: string) => dialog(page).getByRole('cell', { name, exact: true });
    await cell('Order').dragTo(cell('Brand name'));
    await ready();
    expect(await axeFindings(page)).toEqual([]);
    await submitDialog(page);
    await expect(headers).toHaveText(['Order', 'Brand name', 'Contact', 'Products', 'Code', 'Actions']);
  });

  await test.step('a refused definition keeps what was typed', async () => {
    await navigate(page, '/system/tables');
    await button(row(page, 'Brands'), 'Edit').click();
    await area.getByLabel('Contact: Searchable').check();
    await area.getByLabel('Contact: English').fill('Brand name');
    await button(area, 'Save').click();
    await expect(area.getByRole('alert')).toContainText('Another column is already called');
    await expect(area.getByLabel('Contact: Searchable')).toBeChecked();
    await area.getByLabel('Contact: English').fill('Hotline');
    await choose(page, area.getByLabel('Code: Dictionary'), 'aterial');
    await expect(page.locator('.ant-select-dropdown:visible')).toHaveCount(0);
    await ready();
    expect(await axeFindings(page)).toEqual([]);
    await button(area, 'Save').click();
    await expect(button(area, 'Restore built-in')).toBeEnabled();
  });

  await test.step('the open list shows the new labels and searches by them', async () => {
    await navigate(page, '/catalogue/brands');
    await expect(headers).toHaveText(['Order', 'Brand name', 'Hotline', 'Products', 'Code', 'Actions']);
    await expect(row(page)).toHaveText([/Sandvik5550High-speed steel/, /Walter7770WT/]);
    await choose(page, area.getByRole('search').getByLabel('Code'), 'High-speed steel');
    await expect(row(page)).toHaveText([/Sandvik/]);
    await button(area, 'Reset').click();
    await expect(row(page)).toHaveCount(2);
    await area.getByRole('search').getByLabel('Hotline').fill('777');
    await page.keyboard.press('Enter');
    await expect(row(page)).toHaveText([/Walter/]);
  });

  await test.step('reset from the page of custom columns', async () => {
    await navigate(page, '/production/equaccset');
    await button(area, 'Brands Custom').click();
    await button(area, 'Reset').click();
    await button(dialog(page), 'OK').click();
    await expect(area.getByText('You are using the default layout')).toBeVisible();
    await navigate(page, '/catalogue/brands');
    await expect(headers).toHaveText(['Logo', 'Brand name', 'Code', 'Hotline', 'Products', 'Order', 'Actions']);
  });
});

onOtherBackend('on another backend a list has its declared columns and no editor', async ({ page, standIn }) => {
  const backend = await standIn('old');
  await openAs(page, backend, 'admin', '/system/user');

  await expect(row(page, 'admin')).toBeVisible();
  await expect(button(page, 'Columns')).toHaveCount(0);
  expect(backend.calls.filter((call) => call.includes('prdTableConf'))).toEqual([]);
});

test('columns give up the space that their rows leave empty before the table scrolls sideways', async ({
  page,
  demo,
}) => {
  await demo.open(page, '/production/workOrders');
  await expect(row(page)).toHaveCount(20);
  const beyond = (element: Element) => element.scrollWidth - element.clientWidth;
  const overflow = () => pageArea(page).locator('.ant-table-body').evaluate(beyond);
  await expect.poll(overflow).toBe(0);

  await page.setViewportSize({ width: 1000, height: 768 });
  await expect.poll(overflow).toBeGreaterThan(0);
  expect(await row(page).first().locator('td').first().evaluate(beyond)).toBe(0);
});
