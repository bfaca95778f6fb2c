import { expect } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { builtInParameters } from '@shared/system/parameters';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { signInByForm } from '../support/console';
import { inDatabase } from '../support/server-process';

test('people keep their own account in the personal centre', async ({ page, empty }) => {
  await page.clock.install();
  await empty.open(page, '/user/profile');
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const navbar = page.locator('.layout-header');

  await expect(page.locator('.profile-roles .status-tag')).toHaveText(['Administrator']);

  await test.step('the navbar follows a new name and picture', async () => {
    await field('Full name').fill('Ada Wang');
    await field('Email').fill('ada');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(field('Email')).toHaveAttribute('aria-invalid', 'true');
    await field('Email').fill('ada@example.com');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(navbar).toContainText('Ada Wang');

    await page.locator('input[type=file]').setInputFiles('resources/icon.png');
    await expect(navbar.locator('.ant-avatar img')).toHaveAttribute('src', /^\/api\/file\/image\//);
  });

  await test.step('a new password needs the current one, and signs out the other devices', async () => {
    const elsewhere = await empty.as('admin');
    await field('Current password').fill('a guess');
    await field('New password').fill('battery staple');
    await field('Password again').fill('battery staple');
    await page.getByRole('button', { name: 'Change password' }).click();
    await expect(page.getByText('The current password is wrong. Tries left: 4.')).toBeVisible();
    await field('Current password').fill(demoPassword);
    await page.getByRole('button', { name: 'Change password' }).click();
    await expect(field('New password')).toBeEmpty();
    expect(await elsewhere.attempt(session.info)).toMatchObject({ code: 401 });
  });

  await test.step('the personal code expires, and can be renewed', async () => {
    const drawing = page.locator('.ant-qrcode svg path').last();
    const before = await drawing.getAttribute('d');
    await page.clock.fastForward('02:01');
    await expect(page.getByText('This code has expired')).toBeVisible();
    await page.getByRole('button', { name: 'Get a new code' }).click();
    await expect(page.getByRole('timer')).toHaveText(/Expires in \d+ s/);
    expect(await drawing.getAttribute('d')).not.toBe(before);
  });
});

test('registration is offered only when it is on, and the account waits for approval', async ({ page, empty }) => {
  await page.goto(`${empty.url}/register`);
  await expect(page.getByRole('heading', { name: 'Registration is turned off' })).toBeVisible();

  await empty.stop();
  inDatabase(empty.file, "update parameter set value = 'true' where key = ?", builtInParameters.registerEnabled.key);
  await empty.start();

  await page.getByRole('link', { name: 'Back to sign-in' }).click();
  await page.getByRole('link', { name: 'Create an account' }).click();
  const field = (label: string) => page.getByLabel(label, { exact: true });
  await field('Login ID').fill('admin');
  await field('Full name').fill('Ada Wang');
  await field('Password').fill('battery staple');
  await field('Password again').fill('battery staple');
  await page.getByRole('button', { name: 'Register' }).click();
  await expect(page.getByText('Login ID “admin” is already in use.')).toBeVisible();
  await field('Login ID').fill('ada');
  await page.getByRole('button', { name: 'Register' }).click();
  await expect(page.getByText('Ask an administrator to enable “ada”.')).toBeVisible();

  await page.getByRole('link', { name: 'Back to sign-in' }).click();
  await signInByForm(page, 'ada', 'battery staple');
  await expect(page.getByText('This account is disabled or not yet enabled.')).toBeVisible();
});
