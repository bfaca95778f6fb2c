import type { Page } from '@playwright/test';
import { dialog } from './console';

/** Chooses in the top dialog's organization tree, by name or pinyin initials. */
export async function chooseOrg(page: Page, name: string) {
  await dialog(page).getByLabel('Organization', { exact: true }).fill(name);
  await page.locator('.ant-select-dropdown:visible .ant-select-tree-title').last().click();
}

const node = (page: Page, title: string) =>
  dialog(page)
    .locator('.ant-tree-treenode')
    .filter({ has: page.getByText(title, { exact: true }) });

/** An entry's check box in the top dialog's tree. */
export const box = (page: Page, title: string) => node(page, title).locator('.ant-tree-checkbox');
export const unfold = (page: Page, title: string) => node(page, title).locator('.ant-tree-switcher').click();
