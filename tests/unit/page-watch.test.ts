import { expect, onTestFinished, test, vi } from 'vitest';
import { watchPage } from '../../electron/main/page-watch';

function watched(probe: () => Promise<boolean>) {
  vi.useFakeTimers();
  const page = { load: vi.fn(), kill: vi.fn(), probe };
  const delays: number[] = [];
  const watch = watchPage(page, (_cause, delay) => delays.push(delay));
  onTestFinished(() => void vi.useRealTimers());
  return { page, watch, delays };
}

test('a crashed page is loaded again, never at once, and ever more slowly until it has lasted', async () => {
  const { page, watch, delays } = watched(async () => true);

  watch.failed('crashed');
  watch.failed('the same crash, heard of twice');
  expect(page.load).not.toHaveBeenCalled();
  for (let crashes = 0; crashes < 8; crashes += 1) {
    await vi.advanceTimersByTimeAsync(delays[crashes]);
    watch.failed('crashed');
  }
  expect(page.load).toHaveBeenCalledTimes(8);
  expect(delays).toEqual([500, 1000, 2000, 4000, 8000, 16_000, 32_000, 60_000, 60_000]);

  await vi.advanceTimersByTimeAsync(3 * 60_000);
  watch.failed('crashed');
  expect(delays.at(-1)).toBe(500);
});

test.each([
  ['hangs', () => new Promise<boolean>(() => undefined)],
  ['stays blank', async () => false],
  ['cannot be asked', () => Promise.reject(new Error('gone'))],
])('a page that %s is ended and loaded again within half a minute', async (_, probe) => {
  const { page } = watched(probe);

  await vi.advanceTimersByTimeAsync(20_000);
  expect(page.kill).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(10_000);
  expect([page.kill.mock.calls.length, page.load.mock.calls.length]).toEqual([1, 1]);
});

test('a sound page is left alone, also when the clock jumps, and a closed one is not loaded again', async () => {
  const { page, watch } = watched(async () => true);

  await vi.advanceTimersByTimeAsync(600_000);
  vi.setSystemTime(Date.now() + 8 * 3_600_000);
  await vi.advanceTimersByTimeAsync(60_000);
  watch.failed('crashed');
  watch.stop();
  await vi.advanceTimersByTimeAsync(60_000);

  expect([page.kill.mock.calls, page.load.mock.calls]).toEqual([[], []]);
});
