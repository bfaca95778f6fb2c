import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { button, openPage, pageArea, signInByForm } from '../support/console';
import { longOnly, test } from '../support/desktop';
import { captchaAnswer, inDatabase, startServerProcess } from '../support/server-process';

test('the demo opens alive, a take opens its door, and it is alive again at the next start', async ({
  desktop,
}, info) => {
  longOnly();
  const database = join(desktop.profile, 'data', 'demo.sqlite');
  const count = (from: string) => Number(inDatabase(database, `select count(*) as total from ${from}`)[0].total);
  const ownTakes = "movement where actorKind = 'cabinet' and action = 'take'";
  const events = "cabinetEvent where status = 'applied'";
  // A headless demo stays still, so all that follows is the app's doing.
  await (await startServerProcess(['--data', dirname(database), '--demo'])).stop('SIGTERM');
  expect([count(ownTakes), count(events)]).toEqual([1, 1]);

  const { app, page } = await desktop.launch(['--demo']);
  await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });
  await signInByForm(page, 'supervisor', demoPassword, () => captchaAnswer(database));
  const list = page.getByRole('region', { name: 'Try this' });

  await test.step('the list opens by itself, and its first line can be followed to the letter', async () => {
    await expect(list.getByRole('link')).toHaveCount(5);
    await expect.poll(() => count('cabinet where online = 1')).toBe(5);
    await page.screenshot({ path: info.outputPath('first-look.png') });
    const [, badge, slot] = /badge (\w+), Enter, the slot (\S+),/.exec(await list.innerText()) ?? [];
    await list.getByRole('link', { name: 'Take a tool at the counter' }).click();
    await expect(pageArea(page).getByRole('textbox').and(page.locator(':focus'))).toBeVisible();
    await page.keyboard.type(`${badge}\n`, { delay: 120 });
    await expect(page.locator('.counter-head')).toContainText('李强');
    await page.keyboard.type(`${slot}\n`, { delay: 120 });
    await expect(page.locator('.counter-lines li')).toHaveCount(1);
    await page.keyboard.press('Enter');
    await expect(page.locator('.demo-door')).toHaveText(`Door open: 铣削1号柜 ${slot.split('/')[1]}`);
    await page.screenshot({ path: info.outputPath('door.png') });
    await expect(list).toBeHidden();
    await expect(page.locator('#notices')).toContainText(slot);
  });

  await test.step('the shop goes on', async () => {
    await openPage(page, 'Dashboard');
    await expect(pageArea(page)).toContainText('100% online');
    const figures = pageArea(page).locator('.dashboard-figures');
    const before = await figures.textContent();
    await expect(figures).not.toHaveText(before ?? '', { timeout: 90_000 });
    await page.screenshot({ path: info.outputPath('dashboard.png') });
    expect(count(ownTakes)).toBeGreaterThan(1);
    expect(count("outputReport where note = '设备自动报工'")).toBeGreaterThan(0);
    await openPage(page, 'Wall screen');
    await expect(page.locator('.wall-scene h2')).toBeVisible();
    await page.screenshot({ path: info.outputPath('wall.png') });
  });

  const exited = app.process();
  await app.close();
  expect(exited.exitCode).toBe(0);
  const before = count(events);

  const { page: again } = await desktop.launch(['--demo']);
  await expect(button(again, 'Stop simulating')).toBeVisible({ timeout: 60_000 });
  await expect.poll(() => count(events), { timeout: 60_000 }).toBeGreaterThan(before);
  await expect(again.getByRole('region', { name: 'Try this' })).toBeHidden();
  expect(count("alarm where kind = 'cabinetOffline'")).toBe(0);
});
