import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import type { NetworkInterfaceInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lanAddresses } from '../../electron/main/addresses';
import { logFiles, rotateLogs, redact } from '../../electron/main/logs';
import { startupFlag, writeLoginItem } from '../../electron/main/login-item';
import { scratchFolder } from '../support/databases';

test('the app starts with the computer for a locked window or for sharing, and otherwise not', () => {
  expect([startupFlag('kiosk', true), startupFlag('counter', false)]).toEqual(['--kiosk', '--counter']);
  expect([startupFlag('nothing', true), startupFlag('nothing', false)]).toEqual(['--background', null]);
});

test('on Linux the login entry is an autostart file whose command survives odd paths', () => {
  const system = { platform: 'linux', configFolder: scratchFolder(), setLoginItemSettings: vi.fn() };
  const file = join(system.configFolder, 'autostart', 'toolcrib.desktop');

  writeLoginItem(system, ['/opt/张三 #2/100% $1/toolcrib', '--kiosk']);
  expect(readFileSync(file, 'utf8')).toContain(String.raw`Exec="/opt/张三 #2/100%% \\$1/toolcrib" "--kiosk"`);
  writeLoginItem(system, null);
  expect(existsSync(file)).toBe(false);
});

test('on Windows it is one login item, set and removed under the same name', () => {
  const system = { platform: 'win32', configFolder: '', setLoginItemSettings: vi.fn() };

  writeLoginItem(system, ['C:\\Program Files\\toolcrib.exe', '--user-data-dir=D:\\a b', '--counter']);
  writeLoginItem(system, null);

  expect(system.setLoginItemSettings.mock.calls.flat()).toMatchObject([
    {
      name: 'toolcrib',
      openAtLogin: true,
      path: 'C:\\Program Files\\toolcrib.exe',
      args: ['--user-data-dir=D:\\a b', '--counter'],
    },
    { name: 'toolcrib', openAtLogin: false },
  ]);
});

test("the addresses to type are the workshop's first, and never loopback or an unplugged adapter's", () => {
  const has = (address: string, more = {}) => ({ address, family: 'IPv4', ...more }) as NetworkInterfaceInfo;
  const adapters = {
    lo: [has('127.0.0.1', { internal: true })],
    'vEthernet (WSL)': [has('172.20.0.1')],
    WLAN: [has('169.254.3.4')],
    以太网: [has('fe80::1', { family: 'IPv6' }), has('192.168.1.20')],
  };

  expect(lanAddresses(adapters, 8080)).toEqual(['https://192.168.1.20:8080', 'https://172.20.0.1:8080']);
});

test('the five newest logs are kept', () => {
  const folder = scratchFolder();
  for (let turn = 1; turn <= 7; turn += 1) {
    rotateLogs(folder);
    writeFileSync(join(folder, 'main.log'), String(turn));
  }

  expect(readdirSync(folder)).toHaveLength(5);
  expect(logFiles(folder).map((file) => readFileSync(file, 'utf8'))).toEqual(['7', '6', '5', '4', '3']);
});

test.each([
  'authorization: Bearer s3cret',
  '{"password":"a \\" s3cret","user":"pat"}',
  String.raw`{"msg":"body {\"newPassword\":\"my s3cret\"}"}`,
  "{ access_token: 'the s3cret' }",
  '/login?pwd=s3cret&name=pat',
  'postgres://pat:s3c@s3cret@db/factory',
  `session ${'s3cret'.padEnd(43, 'x')} ended`,
  '-----BEGIN RSA PRIVATE KEY-----\ns3cret\n-----END RSA PRIVATE KEY-----',
])('diagnostics hide the secret in %s', (line) => {
  const redacted = redact(`before ${line} after`, []);

  expect(redacted).not.toContain('s3c');
  expect(redacted).toMatch(/^before .*\[hidden\].* after$/);
});

test('diagnostics hide a known secret wherever it is, and leave the rest readable', () => {
  const line = 'Port 8080 is taken at http://192.168.1.20:8080, see C:\\Users\\张三';

  expect(redact(`${line} opensesame`, ['opensesame', ''])).toBe(`${line} [hidden]`);
});
