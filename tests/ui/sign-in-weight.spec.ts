import { expect } from '@playwright/test';
import { languages } from '@shared/core/i18n/languages';
import { test } from '../support/browser';
import { messagesOf } from '../support/messages';

const budget = 1_200_000;

/** Strings that survive minifying, and give away code that the sign-in page has no use for. */
const strangers = {
  'the layout': /layout-column/,
  "a page's routes": /\/cutter-tool\/|\/system\/user\/profile/,
  'the registration form': /register-form["'`]/,
  'the data table': /-table-row|-row-expand-icon/,
  charts: /echarts|zrender|recharts/i,
  'pinyin tables': /zhuāng|zhuang/,
};

test('the sign-in page loads at most 1,200 kB of code, and none of later pages', async ({ browser, empty }) => {
  for (const language of languages) {
    const context = await browser.newContext({ locale: language });
    const page = await context.newPage();
    const loading: Promise<{ url: string; body: Buffer }>[] = [];
    page.on('response', (response) => {
      const url = response.url();
      if (/javascript|css/.test(response.headers()['content-type'] ?? ''))
        loading.push(response.body().then((body) => ({ url, body })));
    });

    await page.goto(`${empty.url}/login`, { waitUntil: 'networkidle' });
    await expect(page.getByRole('button', { name: messagesOf(language).get('account.signIn') })).toBeVisible();
    const files = await Promise.all(loading);
    await context.close();

    const total = files.reduce((sum, { body }) => sum + body.length, 0);
    console.log(`The sign-in page in ${language}: ${Math.ceil(total / 1000)} kB in ${files.length} files`);
    expect(total).toBeGreaterThan(100_000);
    expect(total).toBeLessThanOrEqual(budget);
    const unwanted = files.flatMap(({ url, body }) => [
      ...(/\/\w+Page-/.test(url) && !url.includes('/SignInPage-') ? [`another page in ${url}`] : []),
      ...Object.entries(strangers).flatMap(([name, mark]) => (mark.test(body.toString()) ? [`${name} in ${url}`] : [])),
    ]);
    expect(unwanted).toEqual([]);
  }
});
