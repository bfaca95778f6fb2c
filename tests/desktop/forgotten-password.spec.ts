import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect } from '@playwright/test';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { button, dialog, fillDialog, signInByForm, submitDialog } from '../support/console';
import { answerFolderDialog, longOnly, test } from '../support/desktop';
import { captchaAnswer, runCli } from '../support/server-process';

test("an administrator's password is reset only by someone who can read the data folder", async ({ desktop }) => {
  longOnly();
  const folder = join(desktop.folder, 'data');
  const [file, codeFile] = [join(folder, 'factory.sqlite'), join(folder, 'reset-code.txt')];
  const writtenCode = () => /\d{8}/.exec(readFileSync(codeFile, 'utf8'))?.[0] ?? '';
  await runCli(['admin', '--data', folder, '--user', 'boss'], { TOOLCRIB_ADMIN_PASSWORD: 'long forgotten' }).ended;

  const { app, page } = await desktop.launch();
  const finish = (code: string) =>
    page.evaluate((typed) => (window as unknown as { desktop: DesktopApi }).desktop.finishRecovery(typed), {
      code,
      userName: 'boss',
      password: 'taken over',
    });
  await page.getByText('Start an empty factory').click();
  await answerFolderDialog(app, folder);
  await button(page, 'Choose folder…').click();
  await expect(page.locator('code')).toHaveText(folder);
  await button(page, 'Continue').click();

  await button(page, "Forgot the administrator's password?").click();
  await page.getByRole('button', { name: 'Write the code' }).click();
  await expect(dialog(page)).toContainText(codeFile);
  expect(readFileSync(codeFile, 'utf8')).toContain('Administrators: boss');

  await test.step('five wrong codes use the code up', async () => {
    const password = 'remembered now';
    await fillDialog(page, { 'Login ID': 'boss', 'New password': password, 'Password again': password });
    await fillDialog(page, { 'Verification code': '0' });
    await button(page, 'Reset password').click();
    await expect(dialog(page)).toContainText('That is not the code in the file.');
    for (const guess of ['1', '2', '3', '4']) await finish(guess);
    await fillDialog(page, { 'Verification code': writtenCode() });
    await dialog(page).getByLabel('Verification code').press('Enter');
    await expect(dialog(page)).toContainText('mistyped too often');
  });

  await page.getByRole('button', { name: 'Write the code' }).click();
  await expect(dialog(page).getByLabel('Login ID')).toHaveValue('boss');
  const code = writtenCode();
  await submitDialog(page, { 'Verification code': code });
  expect(existsSync(codeFile)).toBe(false);
  expect(await finish(code)).toMatchObject({ ok: false });

  await signInByForm(page, 'boss', 'remembered now', () => captchaAnswer(file));
  await expect(page.getByText('First steps')).toBeVisible();
  using db = new DatabaseSync(file, { readOnly: true });
  const logged = db.prepare(`select "userName" from "operationLog" where action = 'resetPwd'`).all();
  expect(logged).toMatchObject([{ userName: 'desktop app' }]);
});
