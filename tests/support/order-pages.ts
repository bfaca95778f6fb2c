import { expect, type Page } from '@playwright/test';
import { button, pageArea, row } from './console';

export const orderDrawer = (page: Page) => pageArea(page).locator('.ant-drawer-open');

/** Opens the form for a new order of a type. */
export async function newOrder(page: Page, type: string) {
  await button(pageArea(page), 'New order').first().click();
  await page.locator('.order-types').getByText(type, { exact: true }).click();
  await expect(page.locator('.order-types')).toHaveCount(0);
}

export const openOrder = (page: Page, name: string) => row(page, name).locator('.order-link').click();

export async function closeOrder(page: Page) {
  await button(orderDrawer(page), 'Close').click();
  await expect(orderDrawer(page)).toHaveCount(0);
}

/** Presses buttons of the open order, one after the other as they appear. */
export async function press(page: Page, ...labels: string[]) {
  for (const label of labels) await button(orderDrawer(page), label).click();
}

export const expectStatus = (page: Page, status: string) =>
  expect(orderDrawer(page).locator('.ant-drawer-title')).toContainText(status);

/** Answers a question with yes. */
export async function agree(page: Page, question: string | RegExp) {
  const asked = page.locator('.ant-modal-confirm');
  await expect(asked).toContainText(question);
  await button(asked, 'OK').click();
  await expect(asked).toHaveCount(0);
}
