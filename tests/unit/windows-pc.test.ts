import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import type { NetworkInterfaceInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CFB } from 'xlsx';
import { checkWithProgress } from '@server/core/db/sqlite-files';
import { isOtherComputer } from '@server/app/start-server';
import { proxiesInAnswer, proxiesInEnvironment } from '@server/alarms/messages/dialer';
import { optionsOf } from '../support/cli-options';
import { passesSignalOn } from '../../build/setup/shell.mjs';
import { unzip } from '../../build/setup/unzip.mjs';
import { blockUntil } from '../../electron/main/block-until';
import { outsideLink } from '../../electron/main/addresses';
import { RemoteServers } from '../../electron/main/remote-server';
import { scratchFolder } from '../support/databases';

test.each([true, false])('set-up unpacks an archive with Node alone (compressed: %s)', (compression) => {
  const folder = scratchFolder();
  const [archive, zip] = [join(folder, 'electron.zip'), CFB.utils.cfb_new()];
  CFB.utils.cfb_add(zip, 'electron.exe', Buffer.from('MZ'.repeat(5000)));
  CFB.utils.cfb_add(zip, 'locales/zh-CN.pak', Buffer.from('刀具'));
  writeFileSync(archive, CFB.write(zip, { type: 'buffer', fileType: 'zip', compression }));

  unzip(archive, join(folder, 'runtime'));
  expect(readFileSync(join(folder, 'runtime/electron.exe'), 'utf8')).toBe('MZ'.repeat(5000));
  expect(readdirSync(join(folder, 'runtime/locales'))).toEqual(['zh-CN.pak']);
  expect(() => unzip(join(folder, 'runtime/electron.exe'), folder)).toThrow('not a ZIP');
});

test('on Windows the first Ctrl+C leaves the server to stop by itself, and the second ends it', () => {
  expect([passesSignalOn('win32', 0), passesSignalOn('win32', 1), passesSignalOn('linux', 0)]).toEqual([
    false,
    true,
    true,
  ]);
});

test('the end of a session waits for the database, but not for ever', () => {
  const isClosed = vi.fn().mockReturnValueOnce(false).mockReturnValueOnce(false).mockReturnValue(true);
  expect(blockUntil(isClosed, 60_000)).toBe(true);
  expect(blockUntil(() => false, 1)).toBe(false);
});

test('a long check says how far it is, and when it is over', async () => {
  const [file, size] = [join(scratchFolder(), 'factory.sqlite'), 16 * 1024 * 1024];
  writeFileSync(file, Buffer.alloc(size));
  const heard: unknown[] = [];
  await checkWithProgress(
    file,
    size,
    (percent) => heard.push(percent),
    () => heard.push('checked'),
  );
  expect(heard).toEqual([0, 50, 100, 'checked', null]);
});

test('a web link opens from the console, and nothing does from a locked window', () => {
  expect(outsideLink('https://example.test/a', false)).toBe('https://example.test/a');
  expect([outsideLink('https://example.test/a', true), outsideLink('file:///C:/a.exe', false)]).toEqual([
    undefined,
    undefined,
  ]);
});

test("this PC's own browser does not count as a computer that got through the firewall", () => {
  const adapters = { 以太网: [{ address: '192.168.1.20' } as NetworkInterfaceInfo] };
  expect([isOtherComputer('192.168.1.20', adapters), isOtherComputer('192.168.1.21', adapters)]).toEqual([false, true]);
});

test.each([6666, 10080])('port %i, which browsers refuse, is refused unless a proxy stands before it', async (port) => {
  expect(() => optionsOf(['--port', String(port)], {})).toThrow('Browsers refuse');
  expect(optionsOf(['--port', String(port), '--trust-proxy', '127.0.0.1'], {}).port).toBe(port);
  expect(await new RemoteServers({ get: () => ({}), set: () => {} }).test(`127.0.0.1:${port}`)).toMatchObject({
    failure: { key: 'desktop.error.portBlocked' },
  });
});

test("a proxy comes from the variables, else from the system's answer", () => {
  const env = { HTTPS_PROXY: 'gate:3128', no_proxy: '.plant.test, relay:25' };
  const via = (host: string, port = 443) => proxiesInEnvironment(host, port, env)?.map(String);
  for (const host of ['robot.example.test', 'otherplant.test', 'relay'])
    expect(via(host)).toEqual(['http://gate:3128/']);
  expect([via('Mail.Plant.test'), via('relay', 25), via('127.0.0.1')]).toEqual([[], [], []]);
  expect(proxiesInEnvironment('robot.example.test', 443, {})).toBeUndefined();

  expect(proxiesInAnswer('SOCKS5 s:1080;PROXY a:8080; HTTPS b:8443; DIRECT').map(String)).toEqual([
    'http://a:8080/',
    'https://b:8443/',
  ]);
  expect(proxiesInAnswer('DIRECT')).toEqual([]);
});
