import { globSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { retryWhileHeld, retryWhileHeldSync } from '@shared/core/held-files.mjs';

const failing = (...codes: string[]) =>
  vi.fn(() => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code });
    return 'moved';
  });

test('a file that a virus scanner holds for a moment is moved once it is free', async () => {
  const action = failing('EPERM', 'EBUSY');
  expect(await retryWhileHeld(async () => action())).toBe('moved');
  expect(retryWhileHeldSync(failing('EACCES', 'ENOTEMPTY'))).toBe('moved');
});

test('a missing file is reported at once, and one that stays held in the end', async () => {
  const missing = failing('ENOENT');
  await expect(retryWhileHeld(async () => missing())).rejects.toThrow('ENOENT');
  expect(() => retryWhileHeldSync(failing('ENOENT'))).toThrow('ENOENT');

  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const held = failing(...Array<string>(100).fill('EBUSY'));
  await Promise.all([expect(retryWhileHeld(async () => held())).rejects.toThrow('EBUSY'), vi.runAllTimersAsync()]);
});

test('whatever renames or removes a file on Windows waits for the scanner', () => {
  const unguarded = globSync(['src/server/**/*.ts', 'electron/**/*.ts', 'build/setup/*.mjs']).flatMap((file) =>
    [
      ...readFileSync(file, 'utf8').matchAll(/(?<![.\w]|retryWhileHeld(?:Sync)?\(\(\) =>\s+)(rename|rm)(?:Sync)?\(/g),
    ].map(([, verb]) => `${file.replaceAll(sep, '/')} ${verb}`),
  );

  // These run only on Linux.
  expect(unguarded.toSorted()).toEqual([
    'build/setup/electron.mjs rename',
    'build/setup/electron.mjs rm',
    'electron/main/login-item.ts rm',
  ]);
});
