import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { extractFile, uncacheAll } from '@electron/asar';
import { expect, test } from '@playwright/test';
import { expectFusesSet, expectOnlyRunTimeFiles } from '../package/contents';
import { installTime, remove, scratchFolder } from '../package/outside';
import { installerBuilder } from './build-installer';
import { createPc, type Pc } from './wine';

const windows = String.raw`Software\Microsoft\Windows\CurrentVersion`;
const loginEntries = `HKCU\\${windows}\\Run`;
let scratch = '';
let pc: Pc;
let older = '';
let newer = '';

const forOneUser = {
  flag: '/currentuser',
  hive: 'HKCU',
  folder: () => pc.home('AppData/Local/Programs/toolcrib'),
  shortcuts: () => [pc.home('Desktop'), pc.home('AppData/Roaming/Microsoft/Windows/Start Menu/Programs')],
};
const forAllUsers = {
  flag: '/allusers',
  hive: 'HKLM',
  folder: () => pc.drive('Program Files/toolcrib'),
  shortcuts: () => [pc.drive('users/Public/Desktop'), pc.drive('ProgramData/Microsoft/Windows/Start Menu/Programs')],
};

const asWindowsPath = (path: string) => `C:${path.slice(pc.drive('.').length).replaceAll('/', '\\')}`;
const uninstallerIn = (folder: string) => join(folder, 'Uninstall toolcrib.exe');
const listedPrograms = (hive: string) => pc.registry('query', `${hive}\\${windows}\\Uninstall`, '/s');
const appHasStarted = () => existsSync(pc.drive('started.txt'));
const setLoginEntry = (command: string) => pc.registry('add', loginEntries, '/v', 'toolcrib', '/d', command, '/f');

function write(file: string, text: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function versionIn(folder: string) {
  uncacheAll();
  return JSON.parse(extractFile(join(folder, 'resources/app.asar'), 'package.json').toString()).version;
}

/** The uninstaller hands over to a copy of itself and ends at once. The copy's last step is to leave the list of programs. */
async function uninstall(way: typeof forOneUser, folder = way.folder()) {
  expect(listedPrograms(way.hive)).toContain('toolcrib');
  await pc.run(uninstallerIn(folder), '/S', way.flag);
  await expect.poll(() => listedPrograms(way.hive), { timeout: 60_000 }).not.toContain('toolcrib');
}

/** The pictures of an .ico file. A program's resources hold each one unchanged. */
function iconPictures() {
  const icon = readFileSync('resources/icon.ico');
  return Array.from({ length: icon.readUInt16LE(4) }, (_, index) => {
    const start = icon.readUInt32LE(18 + 16 * index);
    return icon.subarray(start, start + icon.readUInt32LE(14 + 16 * index));
  });
}

test.beforeAll(async () => {
  test.setTimeout(installTime);
  scratch = scratchFolder();
  pc = createPc(scratch);
  const build = installerBuilder(scratch, pc.wineEnv);
  older = await build('1.0.0');
  newer = await build('1.1.0');
});

test.beforeEach(() => rmSync(pc.drive('started.txt'), { force: true }));

test.afterAll(() => {
  pc?.switchOff();
  remove(scratch);
});

for (const way of [forOneUser, forAllUsers])
  test(`with ${way.flag}, an upgrade and an uninstall keep the data`, async () => {
    const folder = way.folder();
    const program = asWindowsPath(join(folder, 'toolcrib.exe'));
    const shortcuts = way.shortcuts().map((place) => join(place, 'toolcrib.lnk'));
    const data = ['settings.json', 'data/factory.sqlite', 'data/backups/factory.sqlite'];
    const inProfile = (name: string) => pc.home(`AppData/Roaming/toolcrib/${name}`);
    const kept = () => data.map((name) => readFileSync(inProfile(name), 'utf8'));

    expect(await pc.run(older, '/S', way.flag)).toBe(0);
    expect(versionIn(folder)).toBe('1.0.0');
    for (const shortcut of shortcuts) expect(readFileSync(shortcut, 'latin1')).toContain(program);
    for (const name of data) write(inProfile(name), name);
    write(join(folder, 'only-in-the-old-version.dll'), '');
    setLoginEntry(`"${program}" --kiosk`);

    // Without the flag, it must find the installation that is there.
    expect(await pc.run(newer, '/S')).toBe(0);
    expect(versionIn(folder)).toBe('1.1.0');
    expect(listedPrograms(way.hive).match(/toolcrib 1\.\d\.0/g)).toEqual(['toolcrib 1.1.0']);
    expect(readdirSync(folder)).not.toContain('only-in-the-old-version.dll');
    expect(shortcuts.filter(existsSync)).toEqual(shortcuts);
    expect(pc.registry('query', loginEntries)).toContain(`"${program}" --kiosk`);
    expect(kept()).toEqual(data);

    await uninstall(way);
    expect([folder, ...shortcuts, pc.home('AppData/Local/toolcrib-updater')].filter(existsSync)).toEqual([]);
    expect(pc.registry('query', loginEntries)).not.toContain('toolcrib');
    expect(kept()).toEqual(data);
  });

test('it installs only run-time files, with the fuses set and the icon on every program', async () => {
  const folder = forOneUser.folder();
  await pc.run(newer, '/S');

  expectOnlyRunTimeFiles(folder, 'win32-x64');
  await expectFusesSet(join(folder, 'toolcrib.exe'));
  for (const file of [newer, uninstallerIn(folder), join(folder, 'toolcrib.exe')]) {
    const bytes = readFileSync(file);
    expect(
      iconPictures().filter((picture) => bytes.includes(picture)),
      file,
    ).toHaveLength(6);
  }
  await uninstall(forOneUser);
});

// In the order of the installer's list.
const languages = [
  [
    'English',
    'Who should this application be installed for?',
    'Run toolcrib',
    'backups and settings are kept',
    'has been uninstalled',
  ],
  ['simplified Chinese', '为哪位用户安装该应用？', '运行 toolcrib', '数据、备份和设置都会保留', '卸载程序结束'],
  [
    'traditional Chinese',
    '需要為哪位使用者安裝該應用程式？',
    '執行 toolcrib',
    '資料、備份和設定都會保留',
    '即將完成解除安裝',
  ],
];

for (const [entry, [language, forWhom, runIt, dataIsKept, uninstalled]] of languages.entries())
  test(`it installs in ${language}, starts the app, and after a silent upgrade uninstalls in the same language`, async () => {
    const setup = pc.run(older);
    await pc.answer('請選擇語言', { entry });
    await pc.answer(forWhom);
    await pc.answer(runIt);
    expect(await setup).toBe(0);
    await expect.poll(appHasStarted).toBe(true);

    expect(await pc.run(newer, '/S')).toBe(0);
    await pc.run(uninstallerIn(forOneUser.folder()));
    await pc.answer(dataIsKept);
    await pc.answer(uninstalled);
    await pc.noDialogIsLeft();
    expect(existsSync(forOneUser.folder())).toBe(false);
  });

test('an upgrade that finds a file in use says so, and leaves the old version whole', async () => {
  const folder = forOneUser.folder();
  const files = () => readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  await pc.run(older, '/S');
  const before = files();
  const app = pc.run(join(folder, 'toolcrib.exe'), '--hold', asWindowsPath(join(folder, 'resources/app.asar')));
  await expect.poll(appHasStarted).toBe(true);

  expect(await pc.run(newer, '/S')).toBe(2);
  const setup = pc.run(newer, '/currentuser');
  await pc.answer('請選擇語言', { entry: 2 });
  await pc.answer('無法關閉', { button: 'cancel' });
  await pc.answer('舊版本的檔案正在使用中');
  expect(await setup).toBe(2);

  expect([versionIn(folder), files()]).toEqual(['1.0.0', before]);
  rmSync(pc.drive('started.txt'));
  await app;
  await uninstall(forOneUser);
});

test('an upgrade that moves the program takes the login entry along', async () => {
  await pc.run(older, '/S', '/currentuser');
  setLoginEntry(`${asWindowsPath(forOneUser.folder())}\\toolcrib.exe "--user-data-dir=D:\\a b" --kiosk`);

  expect(await pc.run(newer, '/S', '/allusers')).toBe(0);

  expect(existsSync(forOneUser.folder())).toBe(false);
  expect(pc.registry('query', loginEntries)).toContain(
    String.raw`"C:\Program Files\toolcrib\toolcrib.exe" "--user-data-dir=D:\a b" --kiosk`,
  );
  await uninstall(forAllUsers);
});

test('installing and uninstalling leave a login entry that starts another copy', async () => {
  const program = `${forOneUser.folder()}-portable/toolcrib.exe`;
  const other = `${asWindowsPath(program)} --counter`;
  write(program, '');
  setLoginEntry(other);

  await pc.run(newer, '/S');
  await uninstall(forOneUser);

  expect(pc.registry('query', loginEntries)).toContain(other);
});

test('it refuses a 32-bit Windows, without waiting for a click', async () => {
  const small = createPc(scratch, 'win32');
  const code = await Promise.race([small.run(newer, '/S'), setTimeout(60_000, 'still waiting', { ref: false })]);
  small.switchOff();

  expect(code).toBe(3);
});

test('it refuses a Windows older than 10', async () => {
  pc.becomeWindows('win81');
  const silently = await pc.run(newer, '/S');
  const setup = pc.run(newer);
  await pc.answer('needs Windows 10 or 11');
  const codes = [silently, await setup];
  pc.becomeWindows('win10');

  expect(codes).toEqual([3, 3]);
  expect(existsSync(forOneUser.folder())).toBe(false);
});

test('/D= installs into an empty folder or its own, and refuses one that holds other files', async () => {
  write(pc.drive('刀具/data/factory.sqlite'), 'stock');
  expect(await pc.run(older, '/S', '/D=C:\\刀具')).toBe(4);
  const setup = pc.run(older, '/D=C:\\刀具');
  await pc.answer('請選擇語言');
  await pc.answer('C:\\刀具 holds other files');
  expect(await setup).toBe(4);
  expect(readdirSync(pc.drive('刀具'))).toEqual(['data']);

  for (const installer of [older, newer]) expect(await pc.run(installer, '/S', '/D=C:\\刀具\\程序')).toBe(0);
  expect(versionIn(pc.drive('刀具/程序'))).toBe('1.1.0');
  await uninstall(forOneUser, pc.drive('刀具/程序'));
  expect(readdirSync(pc.drive('刀具'))).toEqual(['data']);
});
