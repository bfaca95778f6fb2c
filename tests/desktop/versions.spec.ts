import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, signInByForm } from '../support/console';
import { adminPassword, longOnly, test } from '../support/desktop';
import { ownVersion, releaseOf, runCli, startServerProcess } from '../support/server-process';

test('the app says when its server has another version, and which of the two to upgrade', async ({ desktop }, info) => {
  longOnly();
  const data = join(desktop.folder, 'data');
  await runCli(['admin', '--data', data, '--company', 'Acme'], { TOOLCRIB_ADMIN_PASSWORD: adminPassword }).ended;
  const flags = ['--data', data, '--no-captcha'];
  let server = await startServerProcess(flags, {}, releaseOf('0.0.9', desktop.folder));
  const { url } = server;
  async function upgradeTo(build?: string) {
    await server.stop();
    server = await startServerProcess([...flags, '--port', new URL(url).port], {}, build);
  }

  try {
    const { page } = await desktop.launch();
    const notice = page.getByRole('alert').filter({ hasText: 'This app is version' });
    const serverIsOlder = `This app is version ${ownVersion}, and the server is 0.0.9. Have the server upgraded.`;
    await page.getByText('Connect to a server').click();
    await page.getByLabel('Server address').fill(url);
    await button(page, 'Test connection').click();
    await expect(notice).toHaveText(serverIsOlder);
    await page.screenshot({ path: info.outputPath('connect.png') });

    await button(page, 'Continue').click();
    await expect(button(page, 'Sign in')).toBeVisible();
    await expect(notice).toHaveText(serverIsOlder);
    await page.screenshot({ path: info.outputPath('sign-in.png') });

    await signInByForm(page, 'admin', adminPassword);
    await expect(page.locator('.user-menu')).toBeVisible();
    await expect(notice).toHaveText(serverIsOlder);

    await upgradeTo();
    await expect(notice).toHaveCount(0);

    await upgradeTo(releaseOf('10.0.0', desktop.folder));
    await expect(notice).toHaveText(
      `This app is version ${ownVersion}, and the server is 10.0.0. Upgrade the app on this PC.`,
    );
    await page.screenshot({ path: info.outputPath('console.png') });
    await notice.getByRole('button').click();
    await expect(notice).toHaveCount(0);
  } finally {
    await server.stop();
  }
});
