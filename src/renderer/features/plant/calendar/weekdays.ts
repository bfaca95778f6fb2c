import type { Translate } from '@shared/core/i18n/messages';

const names = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** 1 is Monday. */
export const weekdayName = (t: Translate, weekday: number) => t(`calendar.weekday.${names[weekday - 1] ?? 'mon'}`);

/** Such as "Mon to Fri". `weekdays` are in order. */
export function weekdaysInWords(t: Translate, weekdays: readonly number[]) {
  const [first = 1, last = 1] = [weekdays[0], weekdays.at(-1)];
  if (weekdays.length === names.length) return t('calendar.week.everyDay');
  if (weekdays.length > 2 && last - first + 1 === weekdays.length)
    return t('calendar.week.range', { first: weekdayName(t, first), last: weekdayName(t, last) });
  return weekdays.map((weekday) => weekdayName(t, weekday)).join(' ');
}
