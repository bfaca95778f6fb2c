import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, type Page } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { clientOver, type Client } from './client';
import { cheapHash } from './passwords';
import { inDatabase, runCli, startServerProcess } from './server-process';

/** The built server in a process of its own, with verification codes off. Its `admin` has the demo's password. */
export interface Factory {
  url: string;
  /** Its SQLite file. */
  file: string;
  /** Calls routes as a user, to set things up or check them. */
  as: (username: string, password?: string) => Promise<Client>;
  /** Signs the page in without the form, and opens a path. */
  open: (page: Page, path?: string, username?: string, password?: string) => Promise<Client>;
  stop: () => Promise<unknown>;
  /** Starts it again after `stop`, at the same address. `build` is a folder from `releaseOf`. */
  start: (build?: string) => Promise<void>;
}

const scratch = () => mkdtempSync(join(tmpdir(), 'toolcrib-ui-'));

const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** Gives a user the demo's password under a hash that takes no time to check. */
export const quickenSignIn = async (file: string, userName: string) =>
  inDatabase(file, 'update user set passwordHash = ? where userName = ?', await cheapHash(demoPassword), userName);

async function serveCopy(template: string, demo: boolean, use: (factory: Factory) => Promise<void>) {
  const folder = scratch();
  cpSync(template, folder, { recursive: true });
  const flags = ['--data', folder, '--no-captcha', ...(demo ? ['--demo'] : [])];
  let server = await startServerProcess(flags);
  const { url } = server;
  const send = (path, init) => fetch(url + path, init);

  const as = async (username, password = demoPassword) =>
    clientOver(send, (await clientOver(send).call(session.signIn, { username, password })).access_token);
  async function open(page: Page, path = '/', username = 'admin', password = demoPassword) {
    const client = await as(username, password);
    await page.context().addCookies([{ name: 'Admin-Token', value: client.token ?? '', url }]);
    await page.goto(url + path);
    return client;
  }
  const start = async (build?: string) =>
    void (server = await startServerProcess([...flags, '--port', new URL(url).port], {}, build));

  await use({
    url,
    file: join(folder, demo ? 'demo.sqlite' : 'factory.sqlite'),
    as,
    open,
    stop: () => server.stop(),
    start,
  });
  await server.stop();
  remove(folder);
}

/** `demo` and `empty` are each a factory that only this test uses: a copy of one that its worker has set up once. */
export const test = base.extend<{ demo: Factory; empty: Factory }, { demoTemplate: string; emptyTemplate: string }>({
  demoTemplate: [
    async ({}, use) => {
      const folder = scratch();
      await (await startServerProcess(['--data', folder, '--demo'])).stop('SIGTERM');
      await use(folder);
      remove(folder);
    },
    { scope: 'worker' },
  ],
  emptyTemplate: [
    async ({}, use) => {
      const folder = scratch();
      await runCli(['admin', '--data', folder, '--company', 'Acme'], { TOOLCRIB_ADMIN_PASSWORD: demoPassword }).ended;
      await quickenSignIn(join(folder, 'factory.sqlite'), 'admin');
      await use(folder);
      remove(folder);
    },
    { scope: 'worker' },
  ],
  demo: ({ demoTemplate }, use) => serveCopy(demoTemplate, true, use),
  empty: ({ emptyTemplate }, use) => serveCopy(emptyTemplate, false, use),
});
