import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { listPackage, statFile } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect } from '@playwright/test';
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

test('the fuses keep it from running any code but its own', async () => {
  const wire = await getCurrentFuseWire(inBuild('toolcrib'));
  const state = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[fuse]]);
  const off = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ] as const;
  const on = ['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation', 'EnableCookieEncryption'] as const;

  expect(off.filter((fuse) => state(fuse) !== '0')).toEqual([]);
  expect(on.filter((fuse) => state(fuse) !== '1')).toEqual([]);
});

test('asked to act as Node, it is still the app', async ({ outside }) => {
  const app = outside.start(inBuild('toolcrib'), [...asRoot, '--server', 'not an address'], {
    ELECTRON_RUN_AS_NODE: '1',
  });
  await app.prints(/--server needs an address/);
  expect(await app.ended).toBe(2);
});

test('it holds only run-time files', () => {
  const archive = inBuild('resources/app.asar');
  const files = listPackage(archive, { isPack: false })
    .map((path) => path.slice(1))
    .filter((path) => !('files' in statFile(archive, path)));
  const bundle = /^(out\/(main|preload|renderer)\/[\w./-]+\.(c?js|css|html|svg|png)|resources\/[\w-]+\.png)$/;
  const native = `node_modules/keytar/prebuilds/linux-${process.arch}/keytar.node`;

  expect(files).toContain('resources/icon.png');
  expect(files.filter((path) => !bundle.test(path)).sort()).toEqual([
    'node_modules/keytar/LICENSE.md',
    'node_modules/keytar/lib/keytar.js',
    'node_modules/keytar/package.json',
    native,
    'out/main/licenses.md',
    'out/renderer/licenses.md',
    'package.json',
  ]);

  const beside = readdirSync(inBuild('resources'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(inBuild('resources'), join(entry.parentPath, entry.name)));
  expect(beside.sort()).toEqual(['app.asar', `app.asar.unpacked/${native}`]);
  expect(readdirSync(inBuild('locales')).sort()).toEqual(['en-GB.pak', 'en-US.pak', 'zh-CN.pak', 'zh-TW.pak']);
});
