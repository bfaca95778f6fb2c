import { expect } from '@playwright/test';
import { session } from '@shared/system/session';
import { online } from '@shared/system/online';
import { test } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';

test('a job is added with a preview of its runs, run at once, and found in its log', async ({ page, empty }) => {
  await empty.open(page, '/monitor/job');
  await button(pageArea(page), 'Add').click();
  await fillDialog(page, {
    'Job name': 'Tidy up',
    Task: { choose: 'Purge the old job log' },
    'Cron expression': '0 2 * * *',
  });
  await expect(dialog(page)).toContainText('not 5');

  await fillDialog(page, { 'Cron expression': '0 0 6 L-1 2 ? 2090-2099', 'Days to keep': 0 });
  await expect(dialog(page).getByRole('listitem')).toHaveText(
    ['2090-02-27', '2091-02-27', '2092-02-28', '2093-02-27', '2094-02-27'].map((date) => `${date} 06:00:00`),
  );
  await button(dialog(page), 'OK').click();
  await expect(dialog(page)).toContainText('from 1 to 3650');
  await submitDialog(page, { 'Days to keep': 14 });

  const job = row(page, 'Tidy up');
  await job.getByRole('switch').click();
  await expect(job).toContainText('2090-02-27 06:00:00');
  await button(job, 'Run now').click();
  await button(dialog(page), 'OK').click();
  await expect(job).toContainText('Succeeded');

  await button(job, 'Edit').click();
  await submitDialog(page, { 'Job name': 'Tidy up the log' });
  await button(row(page, 'Tidy up the log'), 'More').click();
  await page.getByRole('menuitem', { name: 'Log', exact: true }).click();
  await button(row(page, 'Days kept: 14'), 'Details').click();
  await expect(dialog(page)).toContainText('toolcrib.purgeJobLog(14)');
});

test('a locked name is unlocked from the log, and a forced sign-out shows at once', async ({ page, empty }) => {
  const admin = await empty.open(page, '/monitor/logininfor');
  for (let attempt = 0; attempt < 5; attempt += 1)
    await admin.attempt(session.signIn, { username: 'ghost', password: 'wrong' });
  await button(row(page, 'too many wrong passwords'), 'Unlock').click();
  await expect(button(pageArea(page), 'Unlock')).toHaveCount(0);

  const [{ tokenId }] = (await admin.call(online.list, {})).rows;
  await (await empty.as('admin')).call(online.signOut, { tokenId });
  await expect(page.getByText('An administrator ended this session')).toBeVisible();
});
