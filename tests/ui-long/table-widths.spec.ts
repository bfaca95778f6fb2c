import { expect, type Page } from '@playwright/test';
import { languages } from '@shared/core/i18n/languages';
import { modules } from '@renderer/app/modules';
import { test } from '../support/browser';
import { pageArea } from '../support/console';
import { navigate, readinessOf } from '../support/page-audit';

/** A headless browser's scroll bars take no room, so the window is narrower by a real one. */
const windowOf = (width: number) => ({ width: width - 12, height: 768 });

const paths = modules
  .flatMap(({ pages }) => Object.values(pages))
  .map(({ path }) => path.replace(/:\w+/g, '1'))
  .filter((path) => !path.startsWith('/kanban/bigScreen'));

/** By how many pixels each table that scrolls sideways does. */
const overflows = (page: Page) =>
  pageArea(page)
    .locator('.data-table :is(.ant-table-body, .ant-table-content)')
    .evaluateAll((tables) => tables.map((table) => table.scrollWidth - table.clientWidth).filter((by) => by > 0));

for (const locale of languages) {
  test.describe(locale, () => {
    test.use({ locale, viewport: windowOf(1366) });

    test('the default columns of every list fit at 1366 px, and those of the ledger at 1280', async ({
      page,
      demo,
    }) => {
      test.setTimeout(60_000 + paths.length * 15_000);
      const ready = readinessOf(page);
      const tooWide: string[] = [];
      let tables = 0;
      async function measure() {
        await ready();
        tables += await pageArea(page).locator('.data-table').count();
        for (const by of await overflows(page)) tooWide.push(`${page.url().replace(demo.url, '')}: ${by} px`);
      }

      for (const [index, path] of paths.entries()) {
        await (index % 15 === 0 ? demo.open(page, path) : navigate(page, path));
        await measure();
        const views = pageArea(page).locator('.views').getByRole('tab');
        for (let view = 1; view < (await views.count()); view += 1) {
          await views.nth(view).click();
          await measure();
        }
      }
      await page.setViewportSize(windowOf(1280));
      await demo.open(page, '/stock/ledger');
      await measure();

      expect(tooWide).toEqual([]);
      expect(tables).toBeGreaterThan(60);
      await page.setViewportSize(windowOf(600));
      await expect.poll(() => overflows(page), 'a table that does scroll is noticed').toHaveLength(1);
    });
  });
}
