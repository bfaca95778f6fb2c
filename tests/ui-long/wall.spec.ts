import { expect } from '@playwright/test';
import { saveWallLayout, wall } from '@shared/boards/wall';
import { wallPanels } from '@shared/boards/wall-layout';
import { wallPath } from '@shared/boards/wall-path';
import { calls } from '@shared/production/calls';
import { parts } from '@shared/production/parts';
import { partRequestActions } from '@shared/production/part-request-actions';
import { day, formatDate } from '@shared/core/time';
import { test } from '../support/browser';
import { button, choose, dialog, submitDialog } from '../support/console';
import { chooseDenseWall } from '../support/dense-wall';
import { expectSound, openOnTelevision, screens } from '../support/wall';

for (const locale of ['zh-CN', 'en']) {
  test.describe(locale, () => {
    test.use({ locale });
    test.slow();

    test('nothing is clipped or overlaps on an empty dense wall', async ({ page, empty }) => {
      // With no production and no cabinet: what runs low, the alarms and the latest movements.
      await chooseDenseWall(await openOnTelevision(page, empty));
      await expect(page.locator('[data-panel]')).toHaveCount(3);
      await expectSound(page, `empty-${locale}`);
    });

    test('nothing is clipped or overlaps on a dense wall with the demo, 200 open orders or other panels', async ({
      page,
      demo,
    }) => {
      const admin = await openOnTelevision(page, demo);
      await chooseDenseWall(admin);
      await expect(page.locator('[data-panel]')).toHaveCount(wallPanels.length);
      await expectSound(page, `demo-${locale}`);

      const { orgId, timeZone, production } = await admin.call(wall, {});
      const name = 'Hydraulic manifold block, left hand 液压集成阀块（左）';
      const part = await admin.call(parts.add, { name, drawingNumber: 'HM-200', operations: [{ name: 'Mill' }] });
      for (let count = production.openOrders; count < 200; count += 1) {
        const form = {
          partId: part.id,
          quantity: 60 * count + 1,
          dueDate: formatDate(Date.now() + (count % 30) * day, timeZone),
        };
        await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, form));
      }
      await expect(page.locator('[data-panel=orders] .wall-title > b')).toHaveText('200');
      await admin.call(calls.raise, { machineId: production.tiles[0].id, kind: 'material' });
      await expect(page.locator('.wall-calls')).toContainText(production.tiles[0].name);
      await expectSound(page, `busy-${locale}`);
      const firstOrder = page.locator('[data-panel=orders] li').first();
      await expect(firstOrder).not.toHaveText((await firstOrder.textContent()) ?? '');

      for (const layout of [
        { figures: [], panels: ['orders'] },
        { figures: ['output', 'yield'], panels: ['trend', 'pieces', 'queues'] },
        { figures: ['onHand', 'inUse', 'lowCount'], panels: ['low', 'machines', 'pieces', 'crib', 'latest'] },
      ]) {
        await admin.call(saveWallLayout, { orgId, ...layout });
        await expect(page.locator('[data-panel]')).toHaveCount(layout.panels.length);
        await expectSound(page, `panels${layout.panels.length}-${locale}`, [screens[1], screens[3]]);
      }
    });
  });
}

test("a workshop's wall is set up on the screen, and keeps its figures when the server goes", async ({
  page,
  demo,
}) => {
  const admin = await demo.open(page, wallPath);
  await button(page, 'Wall settings').click();
  await choose(page, dialog(page).getByLabel('Organization'), '车间');
  await expect(page).toHaveURL(/orgId=\d+$/);
  await expect(page.locator('.wall h1')).toContainText('车间');
  await dialog(page).getByRole('radio', { name: 'Dense' }).click();
  await dialog(page).getByRole('checkbox', { name: 'Output by day' }).click();
  await button(dialog(page), 'Move Order progress up').click();
  await page.screenshot({ path: test.info().outputPath('settings.png') });
  await submitDialog(page);

  await expect(page.locator('[data-panel]').first()).toHaveAttribute('data-panel', 'orders');
  await expect(page.locator('[data-panel=trend]')).toHaveCount(0);
  expect((await admin.call(wall, {})).layout.panels).toEqual(wallPanels);

  const onHand = page.locator('[data-figure=onHand] dd');
  const before = await onHand.innerText();
  await demo.stop();
  await expect(page.locator('.wall-stale')).toContainText('Not updating');
  await expect(onHand).toHaveText(before);
  await page.screenshot({ path: test.info().outputPath('stale.png') });
  await demo.start();
  await expect(page.locator('.wall-stale')).toBeHidden();
});
