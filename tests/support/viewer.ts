// Looks at what the console's viewer of drawings has drawn.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';

/** A server of the test's own, which notes whatever is asked of it. */
export async function watchedAddress() {
  const asked: unknown[] = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

/** The viewer's colour at so many tenths across and down its page, such as `255,0,0`. */
export const colourAt = (page: Page, across: number, down: number) =>
  page.locator('.file-overview canvas').evaluate(
    (canvas: HTMLCanvasElement, [x, y]) =>
      canvas
        .getContext('2d')
        ?.getImageData((canvas.width * x) / 10, (canvas.height * y) / 10, 1, 1)
        .data.slice(0, 3)
        .join(),
    [across, down],
  );

const darkShare = (page: Page) =>
  page.locator('.file-overview canvas').evaluate((canvas: HTMLCanvasElement) => {
    const dots = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    return dots.filter((value, index) => index % 4 === 0 && value < 99).length / (dots.length / 4);
  });

/** With `activePdf` open in the viewer: every page is drawn, and a click on its link does nothing. */
export async function expectDrawnAndInert(page: Page, asked: unknown[]) {
  const happened: string[] = [];
  page.on('dialog', (dialog) => void happened.push(dialog.message()));
  page.context().on('page', (opened) => void happened.push(opened.url()));
  const address = page.url();

  await expect.poll(() => colourAt(page, 2, 5), { timeout: 30_000 }).toBe('255,0,0');
  await page.locator('.file-paper').click();
  await expect(page.locator('.file-viewer').locator('a, iframe, embed, object, form')).toHaveCount(0);
  await page.getByRole('button', { name: 'Next page', exact: true }).click();
  await expect.poll(() => colourAt(page, 5, 5)).toBe('0,0,0');
  await page.getByRole('button', { name: 'Next page', exact: true }).click();
  await expect(page.locator('.file-tools output')).toHaveText('3 / 3');
  await expect.poll(() => darkShare(page)).toBeGreaterThan(0.05);
  expect(await darkShare(page)).toBeLessThan(0.4);

  expect({ happened, asked, address: page.url() }).toEqual({ happened: [], asked: [], address });
  for (const place of [page, ...page.workers()]) expect(await place.evaluate('globalThis.ranFromFile')).toBeUndefined();
}
