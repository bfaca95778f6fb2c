// Ways to work the console as a person would, in a browser or in the desktop window. All in English.
import { expect, type Locator, type Page } from '@playwright/test';
import { menuPages } from './menu';

/** Fills the sign-in form. `readCode` stands in for the eyes that read the picture. */
export async function signInByForm(page: Page, username: string, password: string, readCode?: () => string) {
  await page.getByLabel('User name or phone').fill(username);
  await page.getByLabel('Password', { exact: true }).fill(password);
  if (readCode) {
    await expect(page.locator('.captcha img')).toBeVisible();
    await page.getByLabel('Verification code').fill(readCode());
  }
  await page.getByRole('button', { name: 'Sign in' }).click();
}

/** Clicks down the sidebar's items. */
export async function openMenu(page: Page, ...titles: string[]) {
  for (const title of titles) {
    const item = page
      .getByRole('navigation', { name: 'Main menu' })
      .getByRole('menuitem', { name: title, exact: true });
    if ((await item.getAttribute('aria-expanded')) !== 'true') await item.click();
  }
}

/** The row of views above the page. */
export const viewBar = (page: Page) => page.getByRole('navigation', { name: /^Views of / });

/** Opens a built-in page by its own title: its group, unless the menu is flat, then its entry, then its view. */
export async function openPage(page: Page, title: string) {
  const { group, address, siblings } = menuPages.filter((one) => one.title === title)[0];
  const sidebar = page.getByRole('navigation', { name: 'Main menu' });
  await sidebar.getByRole('menuitem').first().waitFor();
  if (group && (await sidebar.getByRole('menuitem', { name: group, exact: true }).count()) > 0)
    await openMenu(page, group);
  await sidebar.locator(siblings.map((path) => `[data-menu-id$="-${path}"]`).join()).click();
  const isAt = (paths: string[]) => paths.includes(new URL(page.url()).pathname);
  await expect.poll(() => isAt(siblings)).toBe(true);
  if (!isAt([address])) await viewBar(page).getByRole('link', { name: title, exact: true }).click();
}

/** The page that is showing. */
export const pageArea = (page: Page) => page.locator('.page:not([hidden])');

/** The dialog on top. */
export const dialog = (page: Page) => page.getByRole('dialog').last();

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

/** The table rows that contain a text. */
export const row = (page: Page, text: string | RegExp = '') =>
  pageArea(page).locator('.ant-table-row').filter({ hasText: text });

/** Chooses from a drop-down list or a picker. */
export async function choose(page: Page, control: Locator, option: string) {
  await control.focus();
  await control.press('ArrowDown');
  if (await control.isEditable()) await control.fill(option);
  await page
    .locator('.ant-select-dropdown:visible .ant-select-item-option')
    .filter({ hasText: option })
    .first()
    .click();
}

/** Fills the top dialog by its labels. A string or number is typed; `{ choose }` is picked; `true` is clicked. */
export async function fillDialog(page: Page, values: Record<string, string | number | true | { choose: string }>) {
  for (const [label, value] of Object.entries(values)) {
    const control = dialog(page).getByLabel(label, { exact: true });
    if (value === true) await control.click();
    else if (typeof value === 'object') await choose(page, control, value.choose);
    else await control.fill(String(value));
  }
}

/** Fills the top dialog, confirms it, and waits for it to close. */
export async function submitDialog(page: Page, values: Parameters<typeof fillDialog>[1] = {}) {
  await expect(dialog(page)).toBeVisible();
  const open = await page.getByRole('dialog').count();
  await fillDialog(page, values);
  await dialog(page).locator('.ant-btn-primary').last().click();
  await expect(page.getByRole('dialog')).toHaveCount(open - 1);
}

/** A cell of the slot grid. */
export const slot = (page: Page, position: string) =>
  pageArea(page)
    .locator('.slot')
    .filter({ has: page.getByText(position, { exact: true }) });

/** Exports the list that shows with its hidden columns too. */
export async function exportAllColumns(page: Page) {
  await button(pageArea(page), 'Choose the columns of the file').click();
  await page.getByRole('menuitem', { name: 'All columns' }).click();
}
