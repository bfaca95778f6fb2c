import { expect, type Page } from '@playwright/test';
import { toolLife } from '@shared/tooling/life';
import { test } from '../support/browser';
import { dialog, pageArea, row } from '../support/console';
import { seriousFindings, sidewaysScrolling } from '../support/page-audit';

const shot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

for (const [locale, title, tooFew, needs] of [
  ['en-US', 'Tool life', 'Too few', /A life needs|differ too much/],
  ['zh-CN', '刀具寿命', '样本不足', /才能算出寿命|相差太大/],
] as const)
  test.describe(locale, () => {
    test.use({ locale });

    test('a life opens the takes behind it, too few says what is missing, and a product shows its lives', async ({
      page,
      demo,
    }) => {
      const boss = await demo.open(page, '/reports/cost/life', 'supervisor');
      const [life] = (await boss.call(toolLife.list, {})).rows;
      const figure = (life.measured ?? 0).toLocaleString('en');
      const link = row(page, life.partName).first().getByRole('button', { name: figure, exact: true });
      await expect(link).toBeVisible();
      await shot(page, 'list');
      expect(await sidewaysScrolling(page)).toEqual([]);

      await link.click();
      await expect(dialog(page).locator('.life-sum')).toContainText(`${life.tools}`);
      await expect(dialog(page).locator('.life-sum')).toContainText(figure);
      await expect(dialog(page).locator('.chart-drawing :is(canvas, svg)')).toBeVisible();
      await shot(page, 'drawer');
      expect(await seriousFindings(page, '[role=dialog]')).toEqual([]);

      await dialog(page).getByRole('link', { name: life.specification }).click();
      const section = pageArea(page).locator('.panel', {
        has: page.getByRole('heading', { name: title, exact: true }),
      });
      await expect(section).toContainText(life.operationName);
      await section.scrollIntoViewIfNeeded();
      await shot(page, 'product');

      await page.goto(`${demo.url}/reports/cost/life?standing=tooFew`);
      await row(page).getByRole('button', { name: tooFew, exact: true }).first().click();
      await expect(dialog(page).locator('.life-sum')).toHaveText(needs);
      await shot(page, 'too-few');
    });
  });
