import { expect } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { test } from '../support/browser';
import { row } from '../support/console';

for (const [where, tabCount, withoutLocks] of [
  ['on a secure address', 20, false],
  ['on a plain one, which has no Web Locks', 8, true],
] as const) {
  test(`${tabCount} tabs all follow changes ${where}, also after the first has closed`, async ({ page, empty }) => {
    const context = page.context();
    if (withoutLocks) await context.addInitScript('delete Navigator.prototype.locks');
    const admin = await empty.open(page, '/catalogue/brands');
    const add = (name: string) => admin.call(brands.add, { name, contact: '1', sort: 0 });
    await add('First');
    await expect(row(page, 'First')).toBeVisible();

    const others = [];
    while (others.length < tabCount - 1) {
      const tab = await context.newPage();
      await tab.goto(page.url());
      await expect(row(tab, 'First')).toBeVisible();
      others.push(tab);
    }
    await add('Second');
    for (const tab of [page, ...others]) await expect(row(tab, 'Second')).toBeVisible();

    await page.close();
    await add('Third');
    for (const tab of others) await expect(row(tab, 'Third')).toBeVisible();
  });
}
