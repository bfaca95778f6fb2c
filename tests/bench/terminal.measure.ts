import { chromium, type Page } from '@playwright/test';
import { onTestFinished, test } from 'vitest';
import config from '../../playwright.config';
import { scratchFolder } from '../support/databases';
import { startServerProcess } from '../support/server-process';
import { openTerminal, phone, weigh } from '../support/terminal';
import { percentile, report } from './figures';

const rounds = 5;
const slowdown = 4;

/** From asking for the address to the frame after the one in which `selector` is there and nothing is still loading. */
async function timeToUsable(page: Page, address: string, selector: string) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  await page.addInitScript((wanted) => {
    const look = () =>
      requestAnimationFrame(
        document.querySelector(wanted) && !document.querySelector('.waiting')
          ? () => (globalThis.usableAt = performance.now())
          : look,
      );
    look();
  }, selector);
  await page.goto(address);
  return (await page.waitForFunction((): number => globalThis.usableAt)).jsonValue();
}

test("The terminal's first screen", async () => {
  const server = await startServerProcess(['--data', scratchFolder(), '--demo', '--no-captcha']);
  onTestFinished(() => server.stop().then(() => undefined));
  // The tests' own flags hold the script compiler back.
  const { channel, launchOptions } = config.projects?.[0].use ?? {};
  const browser = await chromium.launch({ channel, executablePath: launchOptions?.executablePath });
  onTestFinished(() => browser.close());

  const first = await browser.newPage(phone);
  await openTerminal(first, server);
  const signedIn = await first.context().storageState();
  await first.close();

  for (const [name, storageState, selector] of [
    ['sign-in', undefined, 'input[type=password]'],
    ["operator's work", signedIn, '.bottom-bar'],
  ] as const) {
    const [times, sizes]: number[][] = [[], []];
    for (let round = 0; round < rounds; round += 1) {
      // Each has an empty cache.
      const page = await browser.newPage({ ...phone, locale: 'zh-CN', storageState });
      const sent = weigh(page);
      times.push(await timeToUsable(page, `${server.url}/terminal`, selector));
      sizes.push((await sent()).bytes / 1000);
      await page.close();
    }
    report(`Terminal, ${name}: sent before it shows`, Math.max(...sizes), 250, 'kB');
    const slowest = `slowest ${Math.round(Math.max(...times))} ms`;
    report(`Terminal, ${name}: usable, slowed ${slowdown} times`, percentile(times, 0.5), 2000, 'ms', slowest);
  }
});
