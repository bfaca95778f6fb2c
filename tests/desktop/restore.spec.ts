import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { button, openPage, pageArea } from '../support/console';
import { answerFolderDialog, givenOwnFactory, longOnly, test } from '../support/desktop';
import { inDatabase, runCli } from '../support/server-process';

async function backUp(data: string) {
  const { output } = await runCli(['backup', '--data', data]).ended;
  return /backed up to (.+)\n/.exec(output)?.[1] ?? '';
}

const replacedIn = (data: string) =>
  readdirSync(data)
    .filter((name) => /replaced.*sqlite$/.test(name))
    .map((name) => join(data, name));

const restore = (page: Page, name: string | null) =>
  page.evaluate((backup) => (window as unknown as { desktop: DesktopApi }).desktop.restoreBackup(backup), name);

longOnly();

test('a damaged database is left alone, and the last good backup is offered with its date', async ({ desktop }) => {
  const { data, file, signIn } = await givenOwnFactory(desktop.profile);
  const good = await backUp(data);
  const damage = 'What a power cut left. '.repeat(100);
  writeFileSync(good.replace(/-\d{4}(?=\d{4}T)/, '-2099'), damage);
  writeFileSync(file, damage);

  const { page } = await desktop.launch();
  await expect(page.getByRole('alert')).toContainText('is damaged');
  await expect(page.getByRole('status')).toContainText(`The last good backup is from ${new Date().getFullYear()}-`);
  expect(readFileSync(file, 'utf8')).toBe(damage);
  await button(page, 'Restore this backup').click();

  await expect(page.getByText('The backup is restored')).toBeVisible();
  expect(replacedIn(data).map((kept) => readFileSync(kept, 'utf8'))).toEqual([damage]);
  await signIn(page);
});

test('a running factory is restored only for someone who may, and a bad file changes nothing', async ({ desktop }) => {
  const { data, file, signIn } = await givenOwnFactory(desktop.profile);
  const name = basename(await backUp(data));
  inDatabase(file, `update parameter set value = 'Since the backup' where key = 'sys.company.shortName'`);
  const company = (database: string) =>
    inDatabase(database, `select value from parameter where key = 'sys.company.shortName'`)[0].value;
  const { app, page } = await desktop.launch();
  await expect(page.locator('.captcha img')).toBeVisible();
  expect(await restore(page, name)).toMatchObject({ failure: { key: 'desktop.error.signInFirst' } });
  await signIn(page);

  await app.evaluate(({ dialog }) => void (dialog.showOpenDialog = async () => ({ canceled: true, filePaths: [] })));
  expect(await restore(page, null)).toBe('cancelled');
  await answerFolderDialog(app, join(desktop.profile, 'settings.json'));
  expect(await restore(page, null)).toMatchObject({ failure: { key: expect.stringMatching(/^backup\.error/) } });
  expect(await restore(page, `../backups/${name}`)).toMatchObject({ failure: { key: 'desktop.error.backupGone' } });
  expect([company(file), replacedIn(data)]).toEqual(['Since the backup', []]);

  const outcome = await restore(page, name);
  const [kept] = replacedIn(data);
  expect(outcome).toEqual({ ok: true, value: { kept, lost: 0, review: null } });
  await expect(page.getByText(`kept as ${kept}`)).toBeVisible();
  expect([company(file), company(kept)]).toEqual(['Acme', 'Since the backup']);
  await signIn(page);
});

test('a folder that holds only backups starts no empty factory, and the restore says whom to review', async ({
  desktop,
}) => {
  const { data, file, signIn } = await givenOwnFactory(desktop.profile);
  const backup = await backUp(data);
  for (const gone of [file, join(desktop.profile, 'settings.json')]) rmSync(gone);

  const { page } = await desktop.launch();
  await page.getByText('Start an empty factory').click();
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText(backup);
  await button(page, 'Restore this backup').click();

  await expect(page.getByText('The Backups page says whom to review')).toBeVisible();
  await signIn(page);
  await openPage(page, 'Backups');
  await expect(pageArea(page).getByText('Users: admin')).toBeVisible();
  await button(page, 'I have reviewed them').click();
  await expect(pageArea(page).getByText('Users: admin')).toBeHidden();
  await page.getByRole('tab', { name: 'Booked since the backup' }).click();
  await expect(pageArea(page).getByText('Enter it from your papers')).toBeVisible();
});
