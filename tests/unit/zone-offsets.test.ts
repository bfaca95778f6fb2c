import { expect, test } from 'vitest';
import { day, formatTime, minute } from '@shared/core/time';

test.each(['UTC', 'Asia/Shanghai', 'Asia/Kathmandu', 'America/St_Johns', 'Australia/Lord_Howe', 'Pacific/Kiritimati'])(
  "the factory's clock in %s is right at any hour of the year",
  (timeZone) => {
    const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
    const start = Date.UTC(2025, 11, 30, 0, 0, 7);
    for (let instant = start; instant < start + 370 * day; instant += day + 23 * minute)
      expect(formatTime(instant, timeZone)).toBe(clock.format(instant));
  },
);
