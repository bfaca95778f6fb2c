import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { doMainJobInBrowser, doMainJobInWindow } from './main-job';
import { installTime, remove, run, scratchFolder, test } from './outside';

/** A repository of the working tree as it is now, with nothing installed and nothing built. */
function freshClone(folder: string) {
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(folder, file));
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Snapshot']]) run('git', args, folder);
}

/** What follows `npm install --global` for each way. */
const ways: Record<string, (clone: string, scratch: string) => string[]> = {
  'npm pack'(clone, scratch) {
    return [join(scratch, run('npm', ['pack', '--silent', '--pack-destination', scratch], clone).trim())];
  },
  'a git URL': (clone) => ['--install-links', `git+file://${clone}`],
};

for (const [way, source] of Object.entries(ways)) {
  test.describe(`installed from ${way}`, () => {
    let scratch = '';
    const inPrefix = (...parts: string[]) => join(scratch, '刀具 柜', ...parts);

    test.beforeAll(() => {
      test.setTimeout(installTime);
      scratch = scratchFolder();
      const clone = join(scratch, 'clone');
      freshClone(clone);
      mkdirSync(inPrefix('lib'), { recursive: true });
      run('npm', ['install', '--global', '--prefix', inPrefix(), ...source(clone, scratch)], scratch);
      remove(clone);
    });
    test.afterAll(() => remove(scratch));

    test('toolcrib takes a tool and saves the ledger', async ({ outside }) => {
      const { app, page } = await doMainJobInWindow(outside, inPrefix('bin/toolcrib'));
      await page.close();
      expect(await app.ended).toBe(0);
    });

    test('toolcrib-server does the same in a browser, with its data in the working folder', async ({
      outside,
      page,
    }) => {
      const server = outside.start(inPrefix('bin/toolcrib-server'), ['--demo', '--port', '0']);
      await doMainJobInBrowser(outside, page, server);
    });

    test('no sources and no build tools are installed', () => {
      const installed = (path: string) => readdirSync(inPrefix('lib/node_modules/toolcrib', path)).sort();
      expect(installed('.')).toEqual([
        'README.md',
        'bin',
        'build',
        'node_modules',
        'out',
        'package.json',
        'resources',
        'src',
      ]);
      expect(installed('src/shared/core')).toEqual(['held-files.mjs']);
      expect(installed('node_modules').filter((name) => /vite|builder|react|typescript/.test(name))).toEqual([]);
    });

    test('a runtime that is named but missing is reported, not replaced', async ({ outside }) => {
      const app = outside.start(inPrefix('bin/toolcrib'), [], { TOOLCRIB_ELECTRON: join(outside.folder, 'electron') });
      await app.prints(/TOOLCRIB_ELECTRON names .+, which does not exist/);
      expect(await app.ended).toBe(1);
    });

    test('with no runtime it asks the mirror for one, and keeps nothing of a damaged download', async ({ outside }) => {
      const asked: string[] = [];
      const mirror = createServer(({ url = '' }, reply) => (asked.push(url), reply.end('not Electron')));
      await once(mirror.listen(0, '127.0.0.1').unref(), 'listening');
      const cache = join(outside.folder, 'cache');
      const app = outside.start(inPrefix('bin/toolcrib'), [], {
        ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
        TOOLCRIB_ELECTRON: undefined,
        TOOLCRIB_ELECTRON_SOURCE: 'official',
        TOOLCRIB_CACHE: cache,
      });
      await app.prints(/checksum[^]+No Electron runtime could be fetched/);
      mirror.close();

      expect(await app.ended).toBe(1);
      expect(asked).toEqual([expect.stringMatching(/\/electron-v[\d.]+-linux-\w+\.zip$/)]);
      expect(readdirSync(cache)).toEqual([]);
    });

    test('toolcrib-server --help calls it by its name', () => {
      expect(run(inPrefix('bin/toolcrib-server'), ['--help'], scratch)).toMatch(/^\s*toolcrib-server admin /m);
    });
  });
}
