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
