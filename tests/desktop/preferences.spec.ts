import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, openPage, signInByForm } from '../support/console';
import { longOnly, test } from '../support/desktop';
import { runCli, startServerProcess } from '../support/server-process';

test('Escape leaves full screen, and settings and language survive a restart', async ({ desktop }) => {
  longOnly();
  const data = join(desktop.folder, 'server');
  await runCli(['admin', '--data', data], { TOOLCRIB_ADMIN_PASSWORD: 'first-password' }).ended;
  const server = await startServerProcess(['--data', data, '--no-captcha']);
  try {
    const { app, page } = await desktop.launch();
    await page.getByText('Connect to a server').click();
    await page.getByLabel('Server address').fill(server.url);
    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByRole('alert')).toContainText('Connected.');
    await button(page, 'Continue').click();
    await signInByForm(page, 'admin', 'first-password');

    const window = await app.browserWindow(page);
    const isFullScreen = () => window.evaluate((opened) => opened.isFullScreen());
    await openPage(page, 'Wall screen');
    await button(page.locator('.navbar'), 'Full screen').click();
    await expect(page.locator('.navbar')).toBeHidden();
    await expect.poll(isFullScreen).toBe(true);
    await page.keyboard.press('Escape');
    await expect.poll(isFullScreen).toBe(false);

    await page.locator('.user-menu').click();
    await page.getByRole('menuitem', { name: 'Layout settings' }).click();
    await page.getByRole('radio', { name: 'Light' }).check();
    await page.getByRole('radio', { name: '#6959CD' }).check();
    await page.getByRole('switch', { name: 'Tab bar' }).click();
    await button(page.getByRole('dialog'), 'Close').click();
    await button(page, 'Close the sidebar').click();
    await button(page, 'Language').click();
    await page.getByRole('menuitem', { name: '繁體中文' }).click();
    await expect
      .poll(() => JSON.parse(readFileSync(join(desktop.profile, 'settings.json'), 'utf8')).preferences)
      .toMatchObject({ language: 'zh-TW', sideTheme: 'theme-light', themeColour: '#6959CD', tagsView: false });
    await app.close();

    const { page: again } = await desktop.launch();
    const sidebar = again.getByRole('navigation', { name: '主選單' });
    await expect(sidebar).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await expect(sidebar).toHaveCSS('width', '56px');
    await expect(again.locator('html')).toHaveCSS('--accent', '#6959CD');
    await expect(again.locator('.tab-bar')).toHaveCount(0);
  } finally {
    await server.stop();
  }
});
