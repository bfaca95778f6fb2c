import { expect, type Page } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { quickenSignIn, test as base } from './browser';
import type { Client } from './client';
import { pageArea } from './console';
import { consoleBrowsers, removeNewerApis } from './older-browsers';

export interface Colleague extends Client {
  id: number;
  /** Their own browser, signed in, with only the APIs of the oldest that we support. It opens at their home page unless a path is given. */
  sitDown: (path?: string) => Promise<Page>;
}

/** `hire` gives the empty factory a person with a ready role. The test fails if a page asks what its user may not. */
export const test = base.extend<{ hire: (role: string, name: string) => Promise<Colleague> }>({
  async hire({ browser, empty }, use) {
    const admin = await empty.as('admin');
    const { deptId } = (await admin.call(session.info, {})).user;
    const ready = (await admin.call(roles.list, {})).rows;
    const pages: Page[] = [];
    const faults: string[] = [];

    await use(async (role, name) => {
      const userName = name.toLowerCase();
      const roleIds = ready.filter(({ roleKey }) => roleKey === role).map(({ roleId }) => roleId);
      const form = { userName, nickName: name, badge: `BADGE-${name}`, password: demoPassword };
      const { userId } = await admin.call(users.add, { ...form, deptId, roleIds });
      await quickenSignIn(empty.file, userName);

      async function sitDown(path = '/') {
        const page = await browser.newPage();
        pages.push(page);
        await removeNewerApis(page, consoleBrowsers);
        page.on('pageerror', ({ message }) => faults.push(`${role}: ${message}`));
        page.on('response', async (response) => {
          if (!response.headers()['content-type']?.includes('json')) return;
          const reply = await response.json().catch(() => undefined);
          if (reply?.code === 403) faults.push(`${role} may not call ${response.url()}`);
        });
        await empty.open(page, path, userName);
        // A new browser has nothing cached, and its first page is slow on a busy machine.
        await pageArea(page).locator('.panel').first().waitFor({ timeout: 60_000 });
        return page;
      }
      return { ...(await empty.as(userName)), id: userId, sitDown };
    });

    for (const page of pages) await page.close();
    expect(faults).toEqual([]);
  },
});
