import { expect, test } from 'vitest';
import { readTypedDate, readTypedDateTime, readTypedMonth, readTypedTime } from '@shared/core/typed-time';

const now = '2026-12-02 09:15:20';
const each = (texts: string, read: (text: string) => unknown) =>
  Object.fromEntries(texts.split('|').map((text) => [text, read(text)]));
const expectAll = (texts: string, read: (text: string) => unknown, value: unknown) =>
  expect(each(texts, read)).toEqual(each(texts, () => value));
const moment = (text: string) => readTypedDateTime(text, now);

test('a date and a time are read in the usual spellings', () => {
  expectAll(
    '2026-11-28 14:30|2026-11-28T14:30:00| 2026/11/28  14:30 |2026.11.28 14.30|20261128 1430|202611281430|20261128143000|' +
      '2026年11月28日14时30分|2026年11月28日 下午2点半|２０２６－１１－２８　１４：３０|2026。11。28 14：30|115/11/28 14:30|' +
      '11-28 14:30|11月28号14:30|28.11.2026 14:30|11/28/2026 2:30 PM|28/11/2026 14:30|28 Nov 2026 14:30|November 28, 2026, 2:30pm',
    moment,
    '2026-11-28 14:30:00',
  );
});

test('a date alone is noon, today is now, and a time alone is the last that the clock showed it', () => {
  expectAll('2026-11-28|20261128|2026 11 28|11/28|2026年11月28日|Nov 28|28.11.2026', moment, '2026-11-28 12:00:00');
  expectAll('2026-12-2|今天|today', moment, now);
  expectAll('22:00|昨天22:00|yesterday 10 pm', moment, '2026-12-01 22:00:00');
  expect(['8:05', '1-3', '2026-11-30 24:00'].map(moment)).toEqual([
    '2026-12-02 08:05:00',
    '2027-01-03 12:00:00',
    '2026-12-01 00:00:00',
  ]);
});

test('a correction keeps the half that was not typed', () => {
  const corrected = ['11-27', '16:00'].map((text) => readTypedDateTime(text, now, '2026-11-28 14:30:00'));
  expect(corrected).toEqual(['2026-11-27 14:30:00', '2026-11-28 16:00:00']);
});

test('what does not exist, or could be two things, is not guessed', () => {
  expectAll(
    '2026-02-30|2026-13-01|2026 11 31|2026-11-28 25:00|2026-11-28 14:60|2026-11-28 14:3|03/04/2026|26-11-28|261128|1128|2026|' +
      '2026-11|1899-01-01|2026-11-28 x|soon|2026-11-28 14:30+08:00',
    moment,
    undefined,
  );
});

test('a date that checks the clock takes nothing from it', () => {
  expectAll('12-02|12/02 09:15|today|Dec 2', (text) => readTypedDate(text), undefined);
  expect(readTypedDate('2026/12/2 9:15')).toEqual({ date: '2026-12-02', time: '09:15:00' });
});

test('times of day and months are read too', () => {
  expectAll('8:30|830|0830|08.30|８：３０|8点半|8時30分|上午8:30|8:30 am', readTypedTime, '08:30:00');
  expect(['8', '12am', '12 pm', '24:00', '24:01', '1260'].map(readTypedTime)).toEqual([
    '08:00:00',
    '00:00:00',
    '12:00:00',
    '24:00:00',
    undefined,
    undefined,
  ]);
  expectAll(
    '2026-03|2026/3|202603|2026年3月|3/2026|Mar 2026|2026-03-15',
    (text) => readTypedMonth(text, now),
    '2026-03',
  );
});
