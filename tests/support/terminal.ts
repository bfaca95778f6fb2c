// Ways to work the terminal as a person would, on a phone. All in English.
import { expect, type Page, type Request } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import type { Factory } from './browser';

/** For `test.use`, or a new context. */
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, locale: 'en-GB' };

export const tap = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).tap();

/** Opens a screen of the bottom bar. */
export const tapTab = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).tap();

export async function tapNumber(page: Page, digits: string | number) {
  for (const digit of String(digits))
    await page.getByRole('group', { name: 'Number pad' }).getByRole('button', { name: digit, exact: true }).tap();
}

/** Signs in by the form, at a screen's address. */
export async function openTerminal(
  page: Page,
  { url }: Pick<Factory, 'url'>,
  username = 'operator',
  path = '',
  password = demoPassword,
) {
  await page.goto(`${url}/terminal${path}`);
  await page.getByLabel('User name or phone').fill(username);
  await page.getByLabel('Password').fill(password);
  await tap(page, 'Sign in');
  await expect(page.getByLabel('Password')).toBeHidden();
}

/** Checks the result that fills the screen, and closes it. */
export async function expectResult(page: Page, tone: 'good' | 'warn' | 'bad', text: string | RegExp) {
  const result = page.locator(`.result.${tone}`);
  await expect(result).toContainText(text);
  // A green one may leave by itself first.
  await result.getByRole('button').evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
  await expect(result).toBeHidden();
}

/** Counts from now what the page is sent, as it travels: compressed, with headers. */
export function weigh(page: Page) {
  const finished: Request[] = [];
  page.on('requestfinished', (request) => finished.push(request));
  return async () => {
    const sizes = await Promise.all(finished.map((request) => request.sizes()));
    return {
      bytes: sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0),
      paths: finished.map((request) => new URL(request.url()).pathname),
    };
  };
}
