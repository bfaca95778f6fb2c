import { expect, type Page } from '@playwright/test';
import { saveWallLayout, wall } from '@shared/boards/wall';
import { wallPanels } from '@shared/boards/wall-layout';
import { wallPath } from '@shared/boards/wall-path';
import { parts } from '@shared/production/parts';
import { partRequestActions } from '@shared/production/part-request-actions';
import { day, formatDate } from '@shared/core/time';
import { test, type Factory } from '../support/browser';
import { button, choose, dialog, submitDialog } from '../support/console';

const screens = [
  [1280, 720],
  [1920, 1080],
  [3840, 2160],
  [1080, 1920],
];

/** Runs in the page. Only a name that users typed may be cut short, and then with an ellipsis. */
function faultsOnWall() {
  const frame = document.querySelector('.wall-frame');
  const scale = Math.min(frame.clientWidth, frame.clientHeight) / 1080;
  const faults: string[] = [];
  const boxes = [];
  const texts = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const [element, text] = [node.parentElement, node.textContent.trim()];
    if (!text || element.closest('.wall-controls')) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    if (size < (element.matches('.wall-value b') ? 64 : 22) * scale) faults.push(`too small: ${text}`);

    const range = document.createRange();
    range.selectNode(node);
    const line = range.getBoundingClientRect();
    const cutAt = element.closest('.wall-name, h1')?.getBoundingClientRect().right ?? Infinity;
    // A font's box is taller than its letters.
    const spare = line.height > size * 2 ? 0 : (line.height - size) / 2;
    const box = {
      text,
      left: line.left,
      right: Math.min(line.right, cutAt),
      top: line.top + spare,
      bottom: line.bottom - spare,
    };
    if (cutAt - line.left < Math.min(line.width, size * 4) - 1) faults.push(`squeezed: ${text}`);
    for (const home of [
      element.closest('li, .wall-panel, .wall-figures > div, header'),
      element.closest('.wall-panel'),
      frame,
    ]) {
      const room = home?.getBoundingClientRect();
      if (
        room &&
        (box.left < room.left - 1 ||
          box.right > room.right + 1 ||
          box.top < room.top - 1 ||
          box.bottom > room.bottom + 1)
      )
        faults.push(`clipped: ${text}`);
    }
    boxes.push(box);
  }
  for (const [index, a] of boxes.entries())
    for (const b of boxes.slice(index + 1))
      if (
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
      )
        faults.push(`overlap: ${a.text} and ${b.text}`);
  if (frame.scrollHeight > frame.clientHeight || frame.scrollWidth > frame.clientWidth) faults.push('overflows');
  return faults;
}

async function openOnTelevision(page: Page, factory: Factory, panels: number = wallPanels.length) {
  // A window that is really full screen cannot be resized.
  await page.addInitScript('Element.prototype.requestFullscreen = async () => {}');
  const admin = await factory.open(page, wallPath);
  await expect(page.locator('[data-panel]')).toHaveCount(panels);
  await page.locator('.wall-controls button').last().click();
  await expect(page.locator('.wall-frame')).toHaveAttribute('data-unattended', 'true');
  return admin;
}

async function expectSound(page: Page, name: string, sizes = screens) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.locator('.wall-frame').boundingBox()).toEqual({ x: 0, y: 0, width, height });
    await expect
      .configure({ soft: true, timeout: 5000 })
      .poll(() => page.evaluate(faultsOnWall), `${name} at ${width}`)
      .toEqual([]);
    await page.screenshot({ path: test.info().outputPath(`${name}-${width}x${height}.png`) });
  }
}

for (const locale of ['zh-CN', 'en']) {
  test.describe(locale, () => {
    test.use({ locale });
    test.slow();

    test('nothing is clipped or overlaps on an empty wall', async ({ page, empty }) => {
      // With no production and no cabinet: what runs low, the alarms and the latest movements.
      await openOnTelevision(page, empty, 3);
      await expectSound(page, `empty-${locale}`);
    });

    test('nothing is clipped or overlaps with the demo, 200 open orders or other panels', async ({ page, demo }) => {
      const admin = await openOnTelevision(page, demo);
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
