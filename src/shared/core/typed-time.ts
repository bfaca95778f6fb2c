// Dates and times as people type them, in Chinese or English, with any input method.
import { dateFormat, day, parseWallClock } from './time';

const monthNames = 'january february march april may june july august september october november december'.split(' ');
const daysFromToday = new Map([
  ...['today', '今天', '今日'].map((word) => [word, 0] as const),
  ...['yesterday', '昨天', '昨日'].map((word) => [word, -1] as const),
  ...['tomorrow', '明天', '明日'].map((word) => [word, 1] as const),
]);

/** Taiwan counts its years from 1912. */
const republicEra = 1911;

const tidy = (text: string) => text.normalize('NFKC').toLowerCase().replaceAll('。', '.').replace(/\s+/g, ' ').trim();
const padded = (part: number | string) => String(part).padStart(2, '0');
const dayNumber = (date: string) => (parseWallClock(date.slice(0, 10))?.valueOf() ?? Number.NaN) / day;

function existing(year: number, month: number, dayOfMonth: number) {
  const date = `${year}-${padded(month)}-${padded(dayOfMonth)}`;
  return parseWallClock(date) && date;
}

const addDays = (date: string, days: number) => parseWallClock(date.slice(0, 10))?.add(days, 'day').format(dateFormat);

/** Without a year, it is the one that puts the day nearest to today. */
function inNearestYear(month: number, dayOfMonth: number, today: string) {
  const distance = (date: string) => Math.abs(dayNumber(date) - dayNumber(today));
  const dates = [-1, 0, 1].flatMap((step) => existing(Number.parseInt(today) + step, month, dayOfMonth) ?? []);
  return dates.find((date) => distance(date) <= 183);
}

const monthNamed = (word: string) => (word.length < 3 ? 0 : monthNames.findIndex((name) => name.startsWith(word)) + 1);

function withMonthName(text: string, today: string) {
  const [, before, word = '', after, year] =
    /^(?:(\d\d?)(?:st|nd|rd|th)?[ ./-]*)?([a-z]+)[ ./-]*(?:(\d\d?)(?:st|nd|rd|th)?\b)?[ ,./-]*(\d{4})?$/.exec(text) ??
    [];
  if (!before === !after) return undefined;
  const [month, dayOfMonth] = [monthNamed(word), Number(before ?? after)];
  return year ? existing(Number(year), month, dayOfMonth) : inNearestYear(month, dayOfMonth, today);
}

function readDay(text: string, today: string): string | undefined {
  const days = daysFromToday.get(text);
  if (days !== undefined) return addDays(today, days);
  if (/[a-z]/.test(text)) return withMonthName(text, today);

  const spaced = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3').replace(/ ?[日号號.]$/, '');
  const parts = spaced.split(/ ?[-/.年月] ?| /);
  if (!parts.every((part) => /^\d{1,4}$/.test(part))) return undefined;
  const [first = 0, second = 0, third = 0] = parts.map(Number);
  if (parts.length === 2) return inNearestYear(first, second, today);
  if (parts.length !== 3) return undefined;
  if (parts[0]?.length === 4) return existing(first, second, third);
  if (/^1\d\d$/.test(parts[0] ?? '')) return existing(first + republicEra, second, third);

  // With the year last, dots put the day first. 03/04/2026 is two different days in London and New York.
  const [dayFirst, monthFirst] = [existing(third, second, first), existing(third, first, second)];
  if (text.includes('.')) return dayFirst;
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

const morning = /^(am|上午|早上|凌晨)$/;
const timeOfDay =
  /^(上午|早上|凌晨|下午|晚上)? ?(\d\d?)(?:(?: ?[:.时時点點] ?|(?=\d\d))(?:(\d\d?)(?:(?: ?[:分] ?|(?=\d\d))(?:(\d\d) ?秒?)?)?|(半))?)? ?(am|pm)?$/;

/** `HH:mm:ss`, up to 24:00:00. It reads 8, 8:30, 830, 08.30, 8点半, 下午2:30 and 2:30 pm. */
export function readTypedTime(typed: string): string | undefined {
  const text = tidy(typed).replace(/^\d{3}$/, '0$&');
  const [, before, hours, minutes = '00', seconds = '00', half, after] = timeOfDay.exec(text) ?? [];
  // "8:3" may be a slip for 8:30 as well as for 8:03.
  if (hours === undefined || /[:.] ?\d(?!\d)/.test(text)) return undefined;
  const halfOfDay = before ?? after;
  let hour = Number(hours);
  if (halfOfDay === '晚上' && hour === 12) hour = 24;
  else if (halfOfDay && hour <= 12) hour = (hour % 12) + (morning.test(halfOfDay) ? 0 : 12);
  const time = `${padded(hour)}:${half ? '30' : padded(minutes)}:${seconds}`;
  return /^(([01]\d|2[0-3]):[0-5]\d:[0-5]\d|24:00:00)$/.test(time) ? time : undefined;
}

/**
 * A date, a time of day, or both. Undefined if the text is none of these. `today` starts with `yyyy-MM-dd`. Without it,
 * a date needs its year.
 */
export function readTypedDate(typed: string, today = ''): { date?: string; time?: string } | undefined {
  const text = tidy(typed)
    .replace(/^(\d{8})(\d{4}|\d{6})$/, '$1 $2')
    .replace(/(\d)t(?=\d)|([日号號天])(?=\S)/, '$1$2 ');
  const date = readDay(text, today);
  if (date) return { date };

  // The longest date first, since "11 28" is a date by itself too.
  for (const { index } of [...text.matchAll(/ /g)].reverse()) {
    const both = {
      date: readDay(text.slice(0, index).replace(/,$/, ''), today),
      time: readTypedTime(text.slice(index)),
    };
    // In "2026 11 31", the last number is no hour.
    if (both.date && both.time && !/^ \d\d?$/.test(text.slice(index))) return both;
  }
  // Bare numbers could be a day or a year as well.
  const time = /^[\d.]+$/.test(text) ? undefined : readTypedTime(text);
  return time ? { time } : undefined;
}

/** `yyyy-MM`. A whole date stands for its month. */
export function readTypedMonth(typed: string, today: string): string | undefined {
  const text = tidy(typed).replace(/^(\d{4})(\d\d)$/, '$1-$2');
  const isMonth = /^\d{3,4} ?[-/.年 ] ?\d\d?月?$/.test(text);
  const firstDay = isMonth ? `${text.replace('月', '')}-1` : text.replace(/^(\d\d?|[a-z]+)[-/. ](\d{4})$/, '1.$1.$2');
  return readDay(firstDay, today)?.slice(0, 7);
}

export const noon = '12:00:00';

/**
 * A full `yyyy-MM-dd HH:mm:ss`. What was left out is taken from the time that the field had. In an empty field a date
 * alone is noon, which counts for that day however its shifts run, or for today the present. A time alone
 * is the last that the clock showed it.
 */
export function readTypedDateTime(typed: string, now: string, had?: string | null): string | undefined {
  const read = readTypedDate(typed, now);
  if (!read) return undefined;
  const [today, present] = [now.slice(0, 10), now.slice(11)];
  const time = read.time ?? (had?.slice(11) || (read.date === today ? present : noon));
  const date = read.date ?? (had?.slice(0, 10) || addDays(today, time > present ? -1 : 0));
  if (!date) return undefined;
  return time === '24:00:00' ? `${addDays(date, 1)} 00:00:00` : `${date} ${time}`;
}
