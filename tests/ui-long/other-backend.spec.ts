import { expect, type Page } from '@playwright/test';
import { minute } from '@shared/core/time';
import { button, dialog, openMenu, pageArea, signInByForm } from '../support/console';
import { openAs, test, userNamed } from '../support/other-backend';
import { readinessOf } from '../support/page-audit';
import { stockPassword } from '../support/stand-in/seed';
import { captchaAnswer } from '../support/stand-in/session';

const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name, exact: true });

function watchErrors(page: Page) {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (line) => /Content.Security.Policy/.test(line.text()) && errors.push(line.text()));
  return errors;
}

for (const version of ['old', 'new'] as const) {
  test(`the console works on another backend, ${version}, and asks for nothing that it lacks`, async ({
    page,
    standIn,
  }) => {
    const backend = await standIn(version);
    const errors = watchErrors(page);
    const admin = userNamed(backend, 'admin');
    await page.clock.install();

    await test.step('it signs in with the JPEG code, and shows a refusal in the words of the backend', async () => {
      await page.goto(`${backend.url}/user/profile`);
      await expect(page.locator('.captcha img')).toHaveJSProperty('naturalWidth', 1);
      await expect(page.getByRole('link')).toHaveCount(0);
      await signInByForm(page, 'admin', stockPassword, () => '8');
      await expect(page.getByRole('alert')).toHaveText('验证码错误');
      await expect.poll(() => backend.calls.filter((call) => call === 'GET /code').length).toBe(2);
      await signInByForm(page, 'admin', stockPassword, () => captchaAnswer);
      await expect(pageArea(page)).toContainText('研发部门');
    });

    await test.step('what only our server has is left out', async () => {
      await expect(pageArea(page).getByRole('heading')).toHaveText(['若依', 'Details', 'Change password']);
      await expect(button(page, 'Change picture')).toHaveCount(0);
      await expect(page.locator('.navbar .anticon-mobile, .navbar .anticon-bell')).toHaveCount(0);
    });

    await test.step('the details are saved', async () => {
      await page.getByLabel('Phone').fill('0912345678');
      await button(page, 'Save').click();
      await expect.poll(() => admin.phonenumber).toBe('0912345678');
    });

    await test.step('passwords go into an address only where nothing else works', async () => {
      async function change(current: string, next: string) {
        await page.getByLabel('Current password').fill(current);
        await page.getByLabel('New password').fill(next);
        await page.getByLabel('Password again').fill(next);
        await page.getByLabel('Password again').press('Enter');
      }
      await change(stockPassword, 'x'.repeat(21));
      await expect(page.getByText('This backend accepts at most 20 characters at sign-in')).toBeVisible();
      await change('mistaken', 'another-one');
      await expect(page.getByText('修改密码失败，旧密码错误')).toBeVisible();
      await change(stockPassword, 'another-one');
      await expect(page.getByText('Password changed', { exact: true })).toBeVisible();
      expect(admin.password).toBe('$2a$another-one');
      expect(backend.calls.some((call) => call.includes('another-one'))).toBe(version === 'old');
    });

    await test.step('its menu keeps its links, and says which pages we do not ship', async () => {
      await openMenu(page, '系统监控');
      await expect(menuItem(page, 'Nacos控制台').locator('.anticon-export')).toBeVisible();
      await expect(menuItem(page, '若依官网').locator('.anticon-export')).toBeVisible();
      await openMenu(page, '系统管理', '岗位管理');
      await expect(pageArea(page)).toContainText('not available');
    });

    await test.step('changes arrive by polling, and a refresh with no data keeps the token', async () => {
      admin.nickName = '改名';
      await page.clock.fastForward(11 * minute);
      await button(page, '改名').press('Shift');
      await expect.poll(() => backend.calls).toContain('POST /auth/refresh');
    });

    await test.step('the search finds pages only, and no version is compared', async () => {
      await button(page, 'Find a page').click();
      await dialog(page).getByRole('combobox').fill('用户');
      await expect(dialog(page).getByRole('group')).toHaveAccessibleName('Pages');
      await page.keyboard.press('Escape');
      await expect(page.getByText('is version')).toHaveCount(0);
    });

    await test.step('a lost session raises one dialog', async () => {
      backend.sessions.clear();
      await page.clock.fastForward(minute);
      await expect(dialog(page)).toContainText('Login status expired');
      await expect(page.getByRole('dialog')).toHaveCount(1);
      await expect(page.locator('.ant-message-error')).toHaveCount(0);
      await button(page, 'Log in again').click();
      await expect(button(page, 'Sign in')).toBeVisible();
    });

    expect([...new Set(backend.strays)]).toEqual(['GET /health']);
    expect(errors).toEqual([]);
  });
}

test('the old backend is understood in its rarer answers', async ({ page, standIn }) => {
  const backend = await standIn('old');
  const ready = readinessOf(page);

  await test.step('either spelling of the flag turns the verification code off', async () => {
    for (const flag of ['captchaOnOff', 'captchaEnabled']) {
      backend.settings.captcha = { [flag]: false };
      await page.goto(`${backend.url}/login`);
      await expect(button(page, 'Sign in')).toBeVisible();
      await expect(page.getByLabel('Verification code', { exact: true })).toHaveCount(0);
    }
  });

  await test.step('someone with no role and no organization starts in the personal centre', async () => {
    await signInByForm(page, 'visitor', stockPassword);
    await expect(pageArea(page)).toContainText('No role yet');
  });

  await test.step('a write that fails on the way is not repeated, and a 64-bit id keeps its digits', async () => {
    let tries = 0;
    await page.route('**/api/system/user/profile', (held) => (tries++ === 0 ? held.abort() : held.continue()));
    await page.getByLabel('Full name').fill('Guest');
    await button(page, 'Save').click();
    await expect(pageArea(page).getByRole('alert')).toContainText('connection error');
    expect(tries).toBe(1);
    await page.getByLabel('Full name').press('Enter');
    await expect(button(page, 'Guest')).toBeVisible();
  });

  await test.step('each of its words for a lost session raises the dialog', async () => {
    for (const words of ['令牌不能为空', '令牌验证失败']) {
      // A read still on its way would raise the dialog first, and the save would then raise it again.
      await ready();
      backend.settings.lostSession = words;
      backend.sessions.clear();
      await page.getByLabel('Full name').press('Enter');
      await expect(dialog(page)).toContainText('Login status expired');
      await button(dialog(page), 'Cancel').click();
      await expect(page.getByRole('dialog')).toHaveCount(0);
    }
  });

  await test.step('our own pages are not there, even for its administrator', async () => {
    for (const path of ['/kanban/bigScreen', '/production/equaccset']) {
      await openAs(page, backend, 'admin', path);
      await expect(page).toHaveURL(/\/404$/);
    }
  });
});
