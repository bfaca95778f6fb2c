// Works the page "Outsourced", which must be showing. All in English.
import { expect, type Page } from '@playwright/test';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from './console';

export const showView = (page: Page, name: 'Ready to send' | 'At suppliers' | 'All dispatches' | 'Returns') =>
  pageArea(page).getByRole('tab', { name }).click();

/** Sends out all that an order has ready, closes the note that is shown for printing, and gives its number. */
export async function sendOut(page: Page, orderCode: string) {
  await showView(page, 'Ready to send');
  await button(row(page, orderCode), 'Send out').click();
  await button(dialog(page), 'Send out').click();
  const code = await dialog(page).locator('figcaption').innerText();
  await dialog(page).locator('.ant-modal-footer button').first().click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  return code;
}

/** Receives fewer good pieces than a note has out, and books the rest as lost. */
export async function receiveShort(page: Page, code: string, good: number) {
  await showView(page, 'At suppliers');
  await button(row(page, code), 'Receive').click();
  await fillDialog(page, { Good: good, 'The rest will not come': true });
  await submitDialog(page, { 'Cause of loss': 'Fell off the rack' });
  await expect(row(page, code)).toHaveCount(0);
}
