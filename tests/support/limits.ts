import { expect, type Page } from '@playwright/test';
import { keysOf } from './scanner';

export const overrideDialog = (page: Page) => page.getByRole('dialog', { name: "Foreman's override" });

/**
 * Answers the dialog that a stopped take has opened, by scanner and keyboard. A foreman who is signed in needs no
 * `badge`. A printed badge needs no `pin`; `hire` gives badge numbers, which do.
 */
export async function overrideStop(
  page: Page,
  { badge, pin, reason }: { badge?: string; pin?: string; reason: string },
) {
  const dialog = overrideDialog(page);
  const { scan, type } = await keysOf(page);
  if (badge) {
    await expect(dialog.getByLabel("Foreman's badge")).toBeFocused();
    await scan(badge);
  }
  await expect(dialog.getByLabel('Reason')).toBeFocused();
  await type(reason);
  if (pin) {
    await expect(dialog.getByLabel("Foreman's password or PIN")).toBeFocused();
    await type(pin);
  }
  await expect(dialog).toBeHidden();
}
