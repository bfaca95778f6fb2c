import { expect, test } from 'vitest';
import { nextFirings, readCron } from '@shared/system/cron';
import { formatTime } from '@shared/core/time';

/** From 10:00 on Tuesday 10 March 2026 in Shanghai. */
const firings = (expression: string, count: number, zone = 'Asia/Shanghai', from = '2026-03-10T02:00:00Z') =>
  nextFirings(expression, Date.parse(from), zone, count).map((instant) => formatTime(instant, zone));

test.each([
  ['0 0 2 * * ?', ['2026-03-11 02:00:00', '2026-03-12 02:00:00']],
  ['5/20 * * * * ?', ['2026-03-10 10:00:05', '2026-03-10 10:00:25']],
  ['0 0 8 ? * 2', ['2026-03-16 08:00:00']],
  ['0 0 8 ? * L', ['2026-03-14 08:00:00', '2026-03-21 08:00:00']],
  ['0 0 8 ? * 6L', ['2026-03-27 08:00:00', '2026-04-24 08:00:00']],
  ['0 0 8 ? * fri#3', ['2026-03-20 08:00:00', '2026-04-17 08:00:00']],
  ['0 0 8 ? * SAT-MON', ['2026-03-14 08:00:00', '2026-03-15 08:00:00', '2026-03-16 08:00:00', '2026-03-21 08:00:00']],
  ['0 0 22-2/2 * * ?', ['2026-03-10 22:00:00', '2026-03-11 00:00:00', '2026-03-11 02:00:00', '2026-03-11 22:00:00']],
  ['0 0 8 L * ?', ['2026-03-31 08:00:00', '2026-04-30 08:00:00']],
  ['0 0 8 L-2 FEB-APR ?', ['2026-03-29 08:00:00', '2026-04-28 08:00:00', '2027-02-26 08:00:00']],
  ['0 0 8 LW 5 ?', ['2026-05-29 08:00:00']],
  ['0 0 8 15W * ?', ['2026-03-16 08:00:00', '2026-04-15 08:00:00']],
  ['0 0 8 29 2 ? 2028-2032', ['2028-02-29 08:00:00', '2032-02-29 08:00:00']],
])('%s fires as in Quartz', (expression, expected) => {
  expect(firings(expression, expected.length)).toEqual(expected);
});

test.each(['0 0 2 30 2 ?', '0 0 2 * * ? 2020', '0 0 2 L-30 2 ?', '0 0 2 31W 2 ?'])('%s never fires', (expression) => {
  expect(firings(expression, 1)).toEqual([]);
});

test.each([
  ['0 2 * * *', 'cronLength'],
  ['2027-01-01T00:00:00', 'cronLength'],
  ['@daily', 'cronLength'],
  ['0 0 2 * * *', 'cronDays'],
  ['0 0 2 ? * ?', 'cronDays'],
  ['0 0 24 * * ?', 'cronField'],
  ['? 0 2 * * ?', 'cronField'],
  ['0 */0 * * * ?', 'cronField'],
  ['0 */90 * * * ?', 'cronField'],
  ['0 0 2 ? * 0', 'cronField'],
  ['0 0 2 ? * 6#6', 'cronField'],
  ['0 0 2 1,L * ?', 'cronField'],
  ['0 0 2 1, * ?', 'cronField'],
])('%s is refused with its cause', (expression, cause) => {
  expect(readCron(expression)).toMatchObject({ problem: { key: `job.error.${cause}` } });
});

test('a daily job runs once on the days that summer time starts and ends', () => {
  const zone = 'America/New_York';
  expect(firings('0 30 2 * * ?', 2, zone, '2026-03-07T17:00:00Z')).toEqual([
    '2026-03-08 03:30:00',
    '2026-03-09 02:30:00',
  ]);
  expect(firings('0 30 1 * * ?', 2, zone, '2026-10-31T17:00:00Z')).toEqual([
    '2026-11-01 01:30:00',
    '2026-11-02 01:30:00',
  ]);
});
