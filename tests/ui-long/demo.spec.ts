import { expect, type Page } from '@playwright/test';
import { test } from '../support/browser';
import { button, pageArea } from '../support/console';
import { navigate, readinessOf } from '../support/page-audit';

const [overview, dashboard] = ['/index', '/cutlerycabinet/index'];

const list = (page: Page) => page.getByRole('region', { name: 'Try this' });

test('each thing to try leads to a record that the visitor may open', async ({ page, demo }, info) => {
  const ready = readinessOf(page);
  await demo.open(page, overview, 'supervisor');
  await ready();
  await expect(list(page)).toBeHidden();

  const shown = {
    'Where is a Φ10 end mill?': /四刃立铣刀.*Φ10×30×100/,
    'Will this order be late?': /泵轴.*At risk/,
    'Trace a lot': /SH\d{6}-\d+/,
    'Watch the wall screen': /Open kiosk|Full screen/,
  };
  for (const [index, [name, text]] of Object.entries(shown).entries()) {
    await button(page, 'Try this').click();
    await expect(list(page).getByRole('link')).toHaveCount(5);
    await list(page).getByRole('link', { name }).click();
    await expect(list(page)).toBeHidden();
    await expect(pageArea(page)).toContainText(text);
    await ready();
    await page.screenshot({ path: info.outputPath(`tried-${index}.png`) });
  }
});

test('each role is offered only what it may open', async ({ page, demo }) => {
  const ready = readinessOf(page);
  for (const user of ['attendant', 'operator', 'planner', 'inspector', 'storekeeper']) {
    await demo.open(page, '/', user);
    await ready();
    await button(page, 'Try this').click();
    await expect(list(page).getByRole('link').first()).toBeVisible();
    const paths = await list(page)
      .getByRole('link')
      .evaluateAll((links) => links.map((link) => link.getAttribute('href') ?? ''));
    await button(list(page), 'Close the list').click();
    await expect(list(page)).toBeHidden();
    for (const path of paths) {
      await navigate(page, path);
      await ready();
      await expect(pageArea(page), `${user} at ${path}`).toBeVisible();
      await expect(page.locator('.ant-result:visible, [role=alert]:visible'), `${user} at ${path}`).toHaveCount(0);
    }
  }
});

test('a real factory has no list of things to try', async ({ page, empty }) => {
  await empty.open(page);
  await expect(page.locator('.user-menu')).toBeVisible();
  await expect(button(page, 'Try this')).toHaveCount(0);
});

/** The rows and chart labels of which a panel shows only a part, and the rows that their text does not fit. */
const cutOff = (page: Page) =>
  pageArea(page).evaluate((area) =>
    [...area.querySelectorAll('.panel li, .chart-drawing text')].flatMap((element) => {
      const box = element.getBoundingClientRect();
      const isLabel = element.tagName === 'text';
      let isCut = !isLabel && element.scrollHeight > element.clientHeight + 1;
      for (let frame = element.parentElement; frame && frame !== area; frame = frame.parentElement) {
        if (getComputedStyle(frame).overflowY === 'visible' && !frame.matches('.panel')) continue;
        const { top, bottom, left, right } = frame.getBoundingClientRect();
        if (!isLabel && box.top > bottom - 1) break;
        isCut ||= isLabel ? box.left < left - 1 || box.right > right + 1 : box.top < top - 1 || box.bottom > bottom + 1;
      }
      return isCut ? [element.textContent] : [];
    }),
  );

for (const locale of ['en-GB', 'zh-CN']) {
  test.describe(() => {
    test.use({ locale });

    test(`the overview and the dashboard show whole rows and dates at any size (${locale})`, async ({
      page,
      demo,
    }, info) => {
      const ready = readinessOf(page);
      await demo.open(page, overview, 'supervisor');
      for (const [name, path] of Object.entries({ overview, dashboard })) {
        await navigate(page, path);
        await ready();
        await expect(pageArea(page).locator('.chart-drawing text').first()).toBeVisible();
        const sizes = [600, 657, 700, 720, 745, 800, 900, 1080].map((height) => [1366, height]);
        for (const [width, height] of [...sizes, [1024, 768], [1280, 720], [1500, 850], [1920, 1080], [1366, 768]]) {
          await page.setViewportSize({ width, height });
          await expect.poll(() => cutOff(page), `${name} at ${width}×${height}`).toEqual([]);
        }
        await ready();
        await page.screenshot({ path: info.outputPath(`${name}-${locale}.png`) });
      }
      await page.locator('.demo-controls button').last().click();
      await page.locator('.try-this li').first().waitFor();
      await ready();
      await page.screenshot({ path: info.outputPath(`try-this-${locale}.png`) });
    });
  });
}

test('a name on the boards opens its record, and a number the list behind it', async ({ page, demo }) => {
  const area = pageArea(page);
  await demo.open(page, overview, 'supervisor');
  const machine = area.locator('.overview-machines li', { hasText: '立加1号' }).getByRole('link');
  await expect(machine.nth(0)).toHaveAttribute('href', /^\/catalogue\/machine\/\d+$/);
  const order = /^\/production\/\D+\d+$/;
  await expect(machine.nth(1)).toHaveAttribute('href', order);
  await expect(area.locator('.overview-pressing li a').first()).toHaveAttribute('href', order);

  await navigate(page, dashboard);
  const mostTaken = area.locator('.dashboard-takes .ranking li').first().getByRole('link');
  await expect(mostTaken.nth(0)).toHaveAttribute('href', /^\/catalogue\/product\/\d+$/);
  await expect(mostTaken.nth(1)).toHaveAttribute('href', /^\/stock\/ledger\?.*productId=\d+/);
  await expect(area.locator('.dashboard-shortages li a').first()).toHaveAttribute(
    'href',
    /^\/catalogue\/product\/\d+$/,
  );

  await navigate(page, '/kanban/main');
  await expect(area.locator('[data-lane=underway] .board-card a').first()).toHaveAttribute('href', order);
});
