// Quartz cron: `second minute hour day month weekday [year]`, where weekday 1 is Sunday.
import { Cron } from 'croner';
import dayjs, { type Dayjs } from 'dayjs';
import type { KeysUnder, MessageParams, RefusalKey } from '../core/i18n/messages';
import { instantOf, wallClock } from '../core/time';

interface Part {
  name: KeysUnder<'job.cronPart'>;
  min: number;
  max: number;
  words?: string[];
}

const parts: readonly Part[] = [
  { name: 'second', min: 0, max: 59 },
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ') },
  { name: 'weekday', min: 1, max: 7, words: 'SUN MON TUE WED THU FRI SAT'.split(' ') },
  { name: 'year', min: 1970, max: 2199 },
];

function valueOf(text: string, { min, max, words = [] }: Part) {
  const value = /^\d+$/.test(text) ? Number(text) : words.indexOf(text) + 1 || -1;
  return value >= min && value <= max ? value : undefined;
}

/** The values of `a`, `a-b` or `*`, each with an optional step. A range such as 22-2 wraps round. */
function valuesOf(term: string, part: Part): number[] | undefined {
  const { min, max } = part;
  const [matched, from, to, every] = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(term) ?? [];
  const first = from ? valueOf(from, part) : min;
  const last = to ? valueOf(to, part) : from && !every ? first : max;
  const [size, step] = [max - min + 1, Number(every ?? 1)];
  if (!matched || first === undefined || last === undefined || step < 1 || step >= size) return undefined;
  if (part.name === 'year' && last < first) return undefined;
  const length = Math.floor(((last - first + size) % size) / step) + 1;
  return Array.from({ length }, (_, index) => min + ((first - min + index * step) % size));
}

const daysBeforeLast = (field: string) => /^L-([12]?\d|30)$/.exec(field)?.[1];

/** One field in the forms that croner reads as Quartz does. Undefined if Quartz has no such form. */
function plainField(field: string, part: Part): string | undefined {
  if (field === '*') return field;
  if (part.name === 'day') {
    const before = daysBeforeLast(field);
    if (before) return `${Math.max(28 - Number(before), 1)}-${31 - Number(before)}`;
    if (field === '?') return '*';
    if (/^(LW?|([1-9]|[12]\d|3[01])W)$/.test(field)) return field;
  }
  if (part.name === 'weekday') {
    if (field === '?') return '*';
    if (field === 'L') return '7';
    const [, weekday, which] = /^([1-7]|[A-Z]{3})(L|#[1-5])$/.exec(field) ?? [];
    if (weekday) return valueOf(weekday, part) === undefined ? undefined : `${valueOf(weekday, part)}${which}`;
  }
  const lists = field.split(',').map((term) => valuesOf(term, part));
  return lists.includes(undefined) ? undefined : [...new Set(lists.flat())].join(',');
}

/** The first firing after an instant. Undefined if there is none. */
type Schedule = (after: number, timeZone: string) => number | undefined;

interface CronProblem {
  key: RefusalKey;
  params?: MessageParams;
}

function scheduleOf(pattern: string, beforeLast: string | undefined): Schedule {
  // It is given wall-clock time as if that were UTC, so that zones are handled as everywhere else.
  const cron = new Cron(pattern, { alternativeWeekdays: true, domAndDow: true, mode: '6-or-7-parts', utcOffset: 0 });
  const onRightDay = (wall: Dayjs) => !beforeLast || wall.daysInMonth() - wall.date() === Number(beforeLast);

  return (after, timeZone) => {
    let wall = wallClock(after, timeZone);
    for (let next = cron.nextRun(wall.toDate()); next; next = cron.nextRun(wall.toDate())) {
      wall = dayjs.utc(next);
      if (wall.year() > 2199) break;
      if (!onRightDay(wall)) {
        wall = wall.endOf('day');
        continue;
      }
      const instant = instantOf(wall, timeZone);
      // A time that summer time skips comes an hour later, not an hour earlier.
      const firing = instant + Math.max(0, wall.diff(wallClock(instant, timeZone)));
      if (firing > after) return firing;
    }
    return undefined;
  };
}

export function readCron(expression: string): { schedule: Schedule } | { problem: CronProblem } {
  const fields = expression.toUpperCase().split(/\s+/).filter(Boolean);
  if (fields.length !== 6 && fields.length !== 7)
    return { problem: { key: 'job.error.cronLength', params: { found: fields.length } } };

  const plain: string[] = [];
  for (const [index, part] of parts.entries()) {
    const value = fields[index] ?? '*';
    const field = plainField(value, part);
    if (field === undefined) {
      const params: MessageParams = { part: { key: `job.cronPart.${part.name}` }, value, min: part.min, max: part.max };
      return { problem: { key: 'job.error.cronField', params } };
    }
    plain.push(field);
  }
  const [, , , day = '', , weekday] = fields;
  if ((day === '?') === (weekday === '?')) return { problem: { key: 'job.error.cronDays' } };
  return { schedule: scheduleOf(plain.join(' '), daysBeforeLast(day)) };
}

/** The next firings after an instant: fewer than `count` if the schedule ends, and none if it cannot be read. */
export function nextFirings(expression: string, after: number, timeZone: string, count: number): number[] {
  const read = readCron(expression);
  const firings: number[] = [];
  while ('schedule' in read && firings.length < count) {
    const next = read.schedule(firings.at(-1) ?? after, timeZone);
    if (next === undefined) break;
    firings.push(next);
  }
  return firings;
}
