import { defineConfig, type PlaywrightTestConfig } from '@playwright/test';
import { onPath } from './build/setup/shell.mjs';

// Playwright's own browser download is not used: the tests drive the Chromium, Chrome or Edge that is installed.
const executablePath =
  process.env.TOOLCRIB_CHROMIUM ??
  ['chromium-headless-shell', 'chromium', 'chromium-browser'].map(onPath).find(Boolean);
const channel = executablePath ? undefined : process.platform === 'win32' ? 'msedge' : 'chrome';

const inBrowser: PlaywrightTestConfig['use'] = {
  channel,
  locale: 'en-GB',
  viewport: { width: 1366, height: 768 },
  // A dialog that is about to zoom in looks still, and a click on it then misses.
  contextOptions: { reducedMotion: 'reduce' },
  actionTimeout: 30_000,
  screenshot: 'only-on-failure',
  launchOptions: {
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      // A test's page is too short-lived to repay the top compiler, or threads for collecting garbage.
      '--js-flags=--max-opt=2 --single-threaded-gc --min-semi-space-size=32',
    ],
  },
};

export default defineConfig({
  tsconfig: 'tsconfig.json',
  reporter: 'list',
  outputDir: 'test-results/browser',
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  workers: 2,
  projects: [
    { name: 'ui', testDir: 'tests/ui', use: inBrowser },
    { name: 'ui-long', testDir: 'tests/ui-long', use: inBrowser },
    // They share one screen and one key store. They run beside the browser tests, and each run empties its output folder.
    { name: 'desktop', testDir: 'tests/desktop', workers: 1, outputDir: 'test-results/desktop' },
    { name: 'package', testDir: 'tests/package', workers: 1, use: inBrowser },
    { name: 'installer', testDir: 'tests/installer', workers: 1 },
    { name: 'screenshots', testDir: 'tests/screenshots', workers: 1, use: inBrowser },
  ],
});
