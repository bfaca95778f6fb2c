// Numbers and dates that were stored as text.
import { tidyCode } from './tidy';

const currency = /^([+-]?) ?(?:[¥￥]|RMB|CNY|NT\$) ?| ?(?:[¥￥元]|RMB|CNY|yuan)$/gi;
const pieceOrLength = / ?(?:[把支个個件片只隻根]|pcs?|pieces?|mm)$/i;
const countingUnit = / ?(?:[把支个個件片只隻根天秒]|pcs?|pieces?|days?|s)$/i;

/**
 * A number that was stored as text. A comma or a space between groups of three separates thousands, and the point is
 * the decimal mark. Where the two could be the other way round, as in 12,5 or a count of 1.000, it is ambiguous.
 */
export function readNumber(typed: string, kind: 'whole' | 'money' | 'decimal'): number | 'ambiguous' | undefined {
  const bare = tidyCode(typed).replace('−', '-').replace('。', '.');
  const text =
    kind === 'money' ? bare.replace(currency, '$1') : bare.replace(kind === 'whole' ? countingUnit : pieceOrLength, '');
  if (kind === 'whole' && /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(text)) return 'ambiguous';
  if (/^[+-]?(?:\d+\.?\d*|\.\d+)(?:E[+-]\d{1,2})?$/i.test(text)) return Number(text);
  if (/^[+-]?[1-9]\d{0,2}([, '])\d{3}(?:\1\d{3})*(?:\.\d+)?$/.test(text)) return Number(text.replace(/[, ']/g, ''));
  return /^[+-]?\d[\d., ]*[.,]\d+$/.test(text) ? 'ambiguous' : undefined;
}

const timeOfDay = /[ T]+(?:[上下]午 ?)?\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?(?: ?[AP]M)?$/i;
const months = 'january february march april may june july august september october november december'.split(' ');

/** `yyyy-MM-dd`, if there is such a day. */
export function calendarDay(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

function withMonthName(text: string) {
  const [, before, name = '', after, year] =
    /^(?:(\d{1,2})[ -]?)?([a-z]{3,9})\.?(?:[ -](\d{1,2}))?,?[ -](\d{4})$/.exec(text.toLowerCase()) ?? [];
  const month = months.findIndex((one) => one.startsWith(name)) + 1;
  return year && !before !== !after ? calendarDay(Number(year), month, Number(before ?? after)) : undefined;
}

/** A date that was stored as text. It is ambiguous without its full year, or if its day and month could change places. */
export function readDate(typed: string): { day: string } | 'ambiguous' | undefined {
  const text = tidyCode(typed).replace(timeOfDay, '');
  const parts =
    /^(\d{4})(\d{2})(\d{2})$/.exec(text) ??
    /^(\d{1,4}) ?[-/.年] ?(\d{1,2})(?: ?[-/.月] ?(\d{1,4}))? ?[日号號]?$/.exec(text);
  const [, first = '', second = '', third] = parts ?? [];
  const [a, b, c] = [Number(first), Number(second), Number(third)];

  let days: (string | undefined)[];
  if (!parts) {
    if (/^\d{1,2}月\d{1,2}[日号號]?$/.test(text)) return 'ambiguous';
    days = [withMonthName(text)];
  } else if (third && first.length === 4) days = [calendarDay(a, b, c)];
  else if (third?.length === 4) days = [calendarDay(c, a, b), calendarDay(c, b, a)];
  else return 'ambiguous';

  const [day, other] = new Set(days.filter((one) => one !== undefined));
  if (other) return 'ambiguous';
  return day ? { day } : undefined;
}
