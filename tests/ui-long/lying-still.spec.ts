import { expect } from '@playwright/test';
import { betterMinimums, betterSlots } from '@shared/purchasing/levels';
import { stillSummary } from '@shared/purchasing/still';
import { test } from '../support/browser';
import { button, dialog, openPage, pageArea, row } from '../support/console';
import { seriousFindings } from '../support/page-audit';

test('a total of idle stock opens its rows, and better levels are accepted singly or together', async ({
  page,
  demo,
}) => {
  const admin = await demo.open(page, '/stock/still');
  const area = pageArea(page);
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

  await test.step('money lying still', async () => {
    const { unlisted, age } = await admin.call(stillSummary, {});
    expect(unlisted).toBeGreaterThan(0);
    await expect(row(page).first()).toBeVisible();
    await shot('still');
    expect(await seriousFindings(page, '.still-summary')).toEqual([]);
    for (const value of [unlisted ?? 0, age[0].value]) {
      const amount = value.toLocaleString('en-US', { minimumFractionDigits: 2 });
      await area
        .locator('.still-summary')
        .getByRole('link', { name: `¥${amount}` })
        .first()
        .click();
      await expect(area.locator('tfoot')).toContainText(amount);
    }
  });

  await test.step('one minimum', async () => {
    await openPage(page, 'Better minimums');
    const [{ productId, newMinimum }] = (await admin.call(betterMinimums.list, {})).rows;
    await expect(row(page).first()).toBeVisible();
    await shot('minimums');
    await button(row(page).first(), 'Accept').click();
    await expect
      .poll(async () => (await admin.call(betterMinimums.list, { productId })).rows)
      .toMatchObject([{ minStock: newMinimum, advice: 'fits' }]);
  });

  await test.step('two slots', async () => {
    await area.getByRole('tab', { name: 'Slot sizes' }).click();
    const chosen = (await admin.call(betterSlots.list, { pageSize: 2 })).rows;
    await expect(row(page).first()).toContainText(chosen[0].cabinetName);
    await shot('slots');
    for (const index of [0, 1]) await row(page).nth(index).getByRole('checkbox').check();
    await button(area, 'Accept (2)').click();
    await expect(dialog(page)).toContainText(`${chosen[0].maxQty} → ${chosen[0].newMaxQty}`);
    await shot('accept');
    await dialog(page).locator('.ant-btn-primary').click();
    for (const { id, productId, newMaxQty } of chosen)
      await expect
        .poll(
          async () => (await admin.call(betterSlots.list, { productId })).rows.find((slot) => slot.id === id)?.maxQty,
        )
        .toBe(newMaxQty);
  });
});
