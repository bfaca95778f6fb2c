import { translate } from '../state/i18n';
import { ApiError } from './error';

export const debounceTimes = { usual: 300, delay: 1000 };
const throttleTime = 1000;

const recent = new Map<string, { timer: number; supersede?: () => void }>();

/** The first call under a key goes at once. One that follows within `wait` is held, and gives way to any later one. */
export function debounce(key: string, wait: number): Promise<void> {
  const previous = recent.get(key);
  clearTimeout(previous?.timer);
  previous?.supersede?.();

  return new Promise((resolve, reject) => {
    const timer = window.setTimeout(() => {
      recent.delete(key);
      resolve();
    }, wait);
    recent.set(key, {
      timer,
      supersede: () => reject(new ApiError('cancelled', translate('common.request.cancelled'))),
    });
    if (!previous) resolve();
  });
}

const throttled = new Set<string>();

/** Refuses a second call under a key within a second. */
export function throttle(key: string) {
  if (throttled.has(key)) throw new ApiError('throttled', translate('common.request.throttled'));
  throttled.add(key);
  setTimeout(() => throttled.delete(key), throttleTime);
}
