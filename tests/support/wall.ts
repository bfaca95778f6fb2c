import { expect, type Page } from '@playwright/test';
import { wallPath } from '@shared/boards/wall-path';
import { test, type Factory } from './browser';

export const screens = [
  [1280, 720],
  [1920, 1080],
  [3840, 2160],
  [1080, 1920],
];

/** Runs in the page. Only a name that users typed may be cut short, and then with an ellipsis. */
function faultsOnWall() {
  const frame = document.querySelector('.wall-frame');
  const scale = Math.min(frame.clientWidth, frame.clientHeight) / 1080;
  const [smallest, headline] = frame.querySelector('[data-style=dense]') ? [22, 64] : [36, 36];
  const faults: string[] = [];
  const boxes = [];
  const texts = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const [element, text] = [node.parentElement, node.textContent.trim()];
    if (!text || element.closest('.wall-controls')) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    if (size < (element.matches('.wall-value b') ? headline : smallest) * scale) faults.push(`too small: ${text}`);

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
    // Two letters are enough of a machine's name, which keeps its end as well.
    const least = size * (element.closest('.wall-machine') ? 2 : 4);
    if (cutAt - line.left < Math.min(line.width, least) - 1) faults.push(`squeezed: ${text}`);
    for (const home of [
      element.closest('li, .wall-panel, .wall-figures > div, header'),
      element.closest('.wall-panel, .wall-groups > div, .wall-scene'),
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

export async function openOnTelevision(page: Page, factory: Factory) {
  // A window that is really full screen cannot be resized.
  await page.addInitScript('Element.prototype.requestFullscreen = async () => {}');
  const admin = await factory.open(page, wallPath);
  await expect(page.locator('.wall-clock')).toBeVisible();
  await page.locator('.wall-controls button').last().click();
  await expect(page.locator('.wall-frame')).toHaveAttribute('data-unattended', 'true');
  return admin;
}

/** No text is too small, clipped or overlapping, at any of these sizes. */
export async function expectSound(page: Page, name: string, sizes = screens) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.locator('.wall-frame').boundingBox()).toEqual({ x: 0, y: 0, width, height });
    await expect
      .configure({ soft: true, timeout: 5000 })
      .poll(() => page.evaluate(faultsOnWall), `${name} at ${width}`)
      .toEqual([]);
    // A picture in 4K takes seconds.
    if (width < 3840) await page.screenshot({ path: test.info().outputPath(`${name}-${width}x${height}.png`) });
  }
}
