import { expect, type Page } from '@playwright/test';
import type { Sent } from '@shared/core/api/route';
import { limits } from '@shared/tooling/limits';
import type { Client } from './client';
import { keysOf } from './scanner';

/** Makes the order allowance stop: the ready one that came with the first tool list, or else a new one. */
export async function stopBeyondAllowance(admin: Client, more: Partial<Sent<typeof limits.add>> = {}) {
  const [ready] = (await admin.call(limits.list, { kind: 'allowance' })).rows;
  const rule = { kind: 'allowance', effect: 'stop', ...more } as const;
  return ready ? admin.call(limits.edit, { ...ready, ...rule }) : admin.call(limits.add, rule);
}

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
