import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openSettings } from '../../electron/main/settings';
import { inReleases } from '../fixtures/stored';
import { scratchFolder } from '../support/databases';

// The real one loads Electron.
vi.mock('electron-store', () => ({
  default: class {
    store: unknown;
    constructor({ cwd, name }: { cwd: string; name: string }) {
      this.store = JSON.parse(readFileSync(join(cwd, `${name}.json`), 'utf8'));
    }
  },
}));

// No value in the file is a default, since one that cannot be read falls back to that without a word.
test("the first release's settings file keeps every choice", () => {
  const [profile, file] = [scratchFolder(), inReleases('settings-v1.json')];
  copyFileSync(file, join(profile, 'settings.json'));
  const { version: _, ...chosen } = JSON.parse(readFileSync(file, 'utf8'));

  const settings = openSettings(profile);

  expect(settings.notice).toBeNull();
  const keys = Object.keys(chosen) as Parameters<typeof settings.get>[0][];
  expect(Object.fromEntries(keys.map((key) => [key, settings.get(key)]))).toMatchObject(chosen);
});
