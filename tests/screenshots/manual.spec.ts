// `npm run screenshots`: the pictures in docs/images, taken of the demo factory.
import { expect, type Page } from '@playwright/test';
import { cabinets } from '@shared/stock/cabinets';
import { simulation } from '@shared/cabinet-link/link';
import { test } from '../support/browser';
import { slot } from '../support/console';
import { readinessOf } from '../support/page-audit';

interface Picture {
  path: string;
  user: string;
  locale?: string;
  prepare?: (page: Page) => Promise<unknown>;
}

const pictures: Record<string, Picture> = {
  'slot-grid': { path: '/cutlerycabinet/slots', user: 'supervisor', prepare: (page) => slot(page, 'B2').click() },
  'slot-grid-zh': {
    path: '/cutlerycabinet/slots',
    user: 'attendant',
    locale: 'zh-CN',
    prepare: (page) => slot(page, 'B2').click(),
  },
  product: { path: '/index', user: 'supervisor', prepare: findEndMill },
  dashboard: { path: '/cutlerycabinet/index', user: 'supervisor' },
  'production-board': { path: '/kanban/main', user: 'supervisor' },
  'wall-screen': { path: '/kanban/bigScreen', user: 'supervisor', prepare: fillScreen },
};

async function findEndMill(page: Page) {
  await page.keyboard.press('Control+K');
  await page.getByRole('dialog').getByRole('combobox').fill('四刃立铣刀 D10');
  await page.keyboard.press('Enter');
  await page.locator('.record-heading').waitFor();
}

async function fillScreen(page: Page) {
  await page.getByRole('button', { name: 'Full screen' }).first().click();
  await page.locator('.wall-frame[data-unattended=true]').waitFor();
}

// A workshop PC's window, drawn at three quarters of its size. A width of 1366 would leave half a pixel blank.
test.use({ viewport: { width: 1368, height: 768 }, deviceScaleFactor: 0.75 });

for (const [name, { path, user, locale = 'en-GB', prepare }] of Object.entries(pictures)) {
  test.describe(() => {
    test.use({ locale });

    test(name, async ({ page, demo }) => {
      const admin = await demo.as('admin');
      await admin.call(simulation.set, { running: true });
      await expect.poll(async () => (await admin.call(cabinets.list, { online: false })).total).toBe(0);

      const ready = readinessOf(page);
      await demo.open(page, path, user);
      await ready();
      await prepare?.(page);
      await expect(page.locator('.ant-notification-notice')).toHaveCount(0);
      await page.mouse.move(0, 0);
      await ready();
      const style = '.fullscreen-exit, .ant-popover { display: none !important }';
      await page.screenshot({ path: `docs/images/${name}.png`, style });
    });
  });
}
