import { expect } from '@playwright/test';
import { test } from '../support/browser';
import { readinessOf } from '../support/page-audit';

for (const [path, labels] of [
  ['/cutlerycabinet/index', '.tiles span'],
  ['/cutlerycabinet/slots', '.slot-name'],
]) {
  test(`no label on ${path} is cut short`, async ({ page, demo }) => {
    const ready = readinessOf(page);
    await demo.open(page, path);
    await page.locator(labels).first().waitFor();
    await ready();

    const cut = await page.locator(labels).evaluateAll((elements) =>
      elements.flatMap((element) => {
        // scrollWidth is rounded, and a fraction of a pixel is enough for an ellipsis.
        const text = new Range();
        text.selectNodeContents(element);
        return text.getBoundingClientRect().width > element.getBoundingClientRect().width + 0.01
          ? [element.textContent]
          : [];
      }),
    );
    expect(cut).toEqual([]);
  });
}
