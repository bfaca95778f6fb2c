import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { languages } from '@shared/core/i18n/languages';
import { session, type MenuNode } from '@shared/system/session';
import { staticRoutes } from '@renderer/app/static-routes';
import { test } from '../support/browser';
import { isLong } from '../support/long-run';
import * as audit from '../support/page-audit';

function pathsIn(nodes: readonly MenuNode[], parent = ''): string[] {
  return nodes.flatMap(({ path, component, children = [] }) => {
    if (/^https?:/.test(path)) return [];
    const full = path.startsWith('/') ? path : `${parent.replace(/\/$/, '')}/${path}`;
    return ['Layout', 'ParentView'].includes(component) ? pathsIn(children, full) : [full];
  });
}

test.describe.configure({ mode: 'parallel' });

for (const language of isLong ? languages : ['en']) {
  test.describe(language, () => {
    test.use({ locale: language });

    test('every page opens without errors, translated and within the window', async ({ page, demo }) => {
      const menu = pathsIn(await (await demo.as('admin')).call(session.menu, {}));
      expect(menu).toContain('/cutlerycabinet/index');
      const declared = ['/401', ...menu, ...staticRoutes.map(({ path }) => path), '/404'];
      const paths = new Set(declared.map((path) => path.replace(/:\w+/g, '1')));
      test.setTimeout(60_000 + paths.size * 15_000);

      // One fault in the frame shows on every page, so each finding is listed once, with its pages.
      const findings: Record<string, string[]> = {};
      let current = '';
      const note = (finding: string) => (findings[finding] = [...new Set(findings[finding]).add(current)]);
      page.on('console', (message) => message.type() === 'error' && note(`console: ${message.text()}`));
      page.on('pageerror', (error) => note(`thrown: ${error.message}`));
      const ready = audit.readinessOf(page);
      const stored = Buffer.concat([readFileSync(demo.file), readFileSync(`${demo.file}-wal`)]);

      async function inspect(path: string, go: () => Promise<unknown>) {
        current = path;
        await go();
        await ready().catch(() => note('never became ready'));
        if (new URL(page.url()).pathname !== path) note(`led to ${page.url()}`);
        await expect(page.locator('html')).toHaveAttribute('lang', language);
        const texts = await audit.shownTexts(page);
        audit.untranslated(texts).forEach(note);
        if (language === 'en') audit.chineseInterface(texts, (text) => stored.includes(text)).forEach(note);
        (await audit.sidewaysScrolling(page)).forEach(note);
        // It takes twice as long as all the rest.
        if (isLong) (await audit.axeFindings(page)).forEach(note);
      }

      for (const path of ['/login', '/register', '/bind']) await inspect(path, () => page.goto(demo.url + path));
      // Now and then it starts afresh, since every open tab slows the accessibility check down.
      for (const [index, path] of [...paths].entries())
        await inspect(path, () => (index % 15 === 0 ? demo.open(page, path) : audit.navigate(page, path)));

      expect(findings).toEqual({});
    });
  });
}

test('the checks notice each kind of fault, and let Chinese data pass', async ({ page }) => {
  await page.setContent(`<html lang="en"><title>Faults</title><main style="width: 2000px">
    <table><thead><tr><th>备件</th><th>unitPrice</th></tr></thead><tr><td>立铣刀 D6</td><td>操作工</td></tr></table>
    <p>profile.nothing</p><p>30 秒后失效</p><button></button></main></html>`);
  const texts = await audit.shownTexts(page);

  expect(audit.untranslated(texts)).toEqual(['untranslated: unitPrice', 'untranslated: profile.nothing']);
  expect(audit.chineseInterface(texts, (text) => text === '操作工')).toEqual([
    'Chinese in English: 备件',
    'Chinese in English: 30 秒后失效',
  ]);
  expect(await audit.sidewaysScrolling(page)).toHaveLength(1);
  expect(await audit.axeFindings(page)).toEqual([expect.stringContaining('button-name')]);
});
