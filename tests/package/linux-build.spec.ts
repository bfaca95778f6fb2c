import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { expectFusesSet, expectOnlyRunTimeFiles } from './contents';
import { doMainJobInWindow } from './main-job';
import { installTime, remove, run, scratchFolder, test } from './outside';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const name = `toolcrib-${version}-linux-${process.arch}`;
const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
let scratch = '';
const inBuild = (path: string) => join(scratch, '刀具 柜', name, path);

/** The app keeps its server's port to itself, so the system is asked where its child process listens. */
function serverAddress(appPid?: number) {
  const children = run('pgrep', ['-P', String(appPid)])
    .trim()
    .split('\n');
  const socket = run('ss', ['-ltnpH'])
    .split('\n')
    .find((line) => children.some((pid) => line.includes(`pid=${pid},`)));
  const [address] = /127\.0\.0\.1:\d+/.exec(socket ?? '') ?? [];
  if (!address) throw new Error('No child process of the app listens on loopback.');
  return `http://${address}`;
}

test.beforeAll(() => {
  test.setTimeout(installTime);
  run('npm', ['run', 'package']);
  scratch = scratchFolder();
  mkdirSync(inBuild('..'));
  run('tar', ['-xzf', resolve('dist', `${name}.tar.gz`)], inBuild('..'));
});
test.afterAll(() => remove(scratch));

test('the Linux build, unpacked elsewhere, takes a tool and saves the ledger', async ({ outside, request }) => {
  const { app, page } = await doMainJobInWindow(outside, inBuild('toolcrib'), asRoot);

  await test.step('its server hands browsers the console out of the archive', async () => {
    const url = serverAddress(app.pid);
    const html = await (await request.get(`${url}/kanban/bigScreen`)).text();
    const [script = 'no script'] = /\/assets\/[\w.-]+\.js/.exec(html) ?? [];
    expect(await (await request.get(url + script)).text()).toBe(readFileSync(join('out/renderer', script), 'utf8'));
  });

  await page.close();
  expect(await app.ended).toBe(0);
});

test('the fuses keep it from running any code but its own', () => expectFusesSet(inBuild('toolcrib')));

test('asked to act as Node, it is still the app', async ({ outside }) => {
  const app = outside.start(inBuild('toolcrib'), [...asRoot, '--server', 'not an address'], {
    ELECTRON_RUN_AS_NODE: '1',
  });
  await app.prints(/--server needs an address/);
  expect(await app.ended).toBe(2);
});

test('it holds only run-time files', () => expectOnlyRunTimeFiles(inBuild('.'), `linux-${process.arch}`));
