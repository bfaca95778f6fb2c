import { expect } from '@playwright/test';
import { button, signInByForm } from '../support/console';
import { longOnly, test } from '../support/desktop';
import { startStandIn } from '../support/stand-in/gateway';
import { stockPassword } from '../support/stand-in/seed';
import { captchaAnswer } from '../support/stand-in/session';

test('the app signs in to another backend, behind a web server or at its bare gateway', async ({ desktop }) => {
  longOnly();
  const proxied = await startStandIn({ version: 'new', prefix: '/prod-api' });
  const gateway = await startStandIn({ version: 'old', prefix: '' });
  try {
    const { app, page } = await desktop.launch();
    await page.getByText('Connect to a server').click();
    const addresses = [
      [proxied, proxied.url],
      [proxied, `${proxied.url}/prod-api`],
      [gateway, new URL(gateway.url).host],
    ] as const;
    for (const [{ calls }, address] of addresses) {
      calls.length = 0;
      await page.getByLabel('Server address').fill(address);
      await page.getByRole('button', { name: 'Test connection' }).click();
      await expect.poll(() => calls).toContain('GET /code');
      await expect(page.getByRole('alert')).toContainText('This is another backend');
    }
    await button(page, 'Continue').click();
    await signInByForm(page, 'admin', stockPassword, () => captchaAnswer);
    await expect(page.getByRole('menuitem', { name: '系统管理' })).toBeVisible();

    await test.step('the gateway is found again after a restart', async () => {
      await app.close();
      const { page: again } = await desktop.launch();
      await expect(button(again, '若依')).toBeVisible();
    });
  } finally {
    proxied.stop();
    gateway.stop();
  }
});
