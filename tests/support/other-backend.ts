import { test as base, type Page } from '@playwright/test';
import { apiBase } from '@shared/core/api/route';
import { contentPolicy } from '@shared/core/content-policy';
import { startStandIn, type StandIn } from './stand-in/gateway';
import type { Version } from './stand-in/seed';

const site = { folder: 'out/renderer', headers: { 'content-security-policy': contentPolicy } };

/** `standIn` starts another backend, with our built console in front of it. */
export const test = base.extend<{ standIn: (version: Version) => Promise<StandIn> }>({
  async standIn({}, use) {
    const started: StandIn[] = [];
    await use(async (version) => {
      const backend = await startStandIn({ version, prefix: apiBase, site });
      started.push(backend);
      return backend;
    });
    for (const backend of started) backend.stop();
  },
});

export function userNamed({ tables }: StandIn, name: string) {
  const user = tables.user.find(({ userName }) => userName === name);
  if (!user) throw new Error(`The stand-in has no user ${name}`);
  return user;
}

/** Signs the page in without the form, and opens a path. */
export async function openAs(page: Page, backend: StandIn, name: string, path: string) {
  backend.sessions.set(`token-of-${name}`, userNamed(backend, name));
  await page.context().addCookies([{ name: 'Admin-Token', value: `token-of-${name}`, url: backend.url }]);
  await page.goto(backend.url + path);
}
