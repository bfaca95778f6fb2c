// A Windows PC as Wine imitates it, in a scratch folder.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { compile } from './build-installer';

export function createPc(folder: string, arch: 'win64' | 'win32' = 'win64') {
  const wineEnv = {
    WINEPREFIX: join(folder, arch),
    WINEARCH: arch,
    WINEDEBUG: '-all',
    // No offer to download .NET or a browser.
    // Wine's PowerShell and findstr say yes to everything, so the installer would always find the app running.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,powershell.exe,findstr.exe=d',
    LC_ALL: 'C.UTF-8',
  };
  const env = { ...process.env, ...wineEnv };
  const wine = (...command: string[]) =>
    spawnSync('wine', command, { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }).stdout;
  const reader = compile('dialog', join(folder, 'dialog.exe'));
  const drive = (path: string) => join(wineEnv.WINEPREFIX, 'drive_c', path);
  const becomeWindows = (version: 'win81' | 'win10') => wine('winecfg', '-v', version);
  const shows = (text: string) => expect.poll(() => wine(reader), { timeout: 60_000 }).toContain(text);

  // Started apart and kept, or its services would inherit the pipe of the first command and hold it open.
  mkdirSync(wineEnv.WINEPREFIX);
  execFileSync('wineserver', ['--persistent'], { env, stdio: 'ignore' });
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });

  return {
    wineEnv,
    drive,
    home: (path: string) => drive(join('users', userInfo().username, path)),
    becomeWindows,
    /** Resolves to the exit code. */
    run: (program: string, ...flags: string[]) =>
      once(spawn('wine', [program, ...flags], { env, stdio: 'ignore' }), 'exit').then(([code]) => code),
    registry: (...args: string[]) => wine('reg', ...args, '/reg:64'),
    /** Waits for a dialog that shows the text, chooses an entry of its list if one is given, and presses a button. */
    async answer(text: string, { entry = -1, button = 'ok' }: { entry?: number; button?: 'ok' | 'cancel' } = {}) {
      await shows(text);
      if (entry >= 0) wine(reader, 'choose', String(entry));
      wine(reader, 'press', button === 'ok' ? '1' : '2');
    },
    noDialogIsLeft: () => expect.poll(() => wine(reader)).toBe(''),
    /** Ends this PC's programs, and no others. */
    switchOff: () => spawnSync('wineserver', ['--kill'], { env }),
  };
}

export type Pc = ReturnType<typeof createPc>;
