import { expect, test } from 'vitest';
import { shiftAt } from '@shared/plant/production-day';

const day = { name: 'day', startTime: '08:00', endTime: '17:30' };
const night = { name: 'night', startTime: '20:00', endTime: '08:00' };

test.each([
  ['2026-01-01T07:59:59+08:00', 'night', '2025-12-31'],
  ['2026-01-01T08:00:00+08:00', 'day', '2026-01-01'],
  ['2026-01-01T17:30:00+08:00', undefined, '2026-01-01'],
  ['2026-01-01T20:00:00+08:00', 'night', '2026-01-01'],
  ['2026-01-02T00:00:00+08:00', 'night', '2026-01-01'],
])('%s is in the shift %s of the production day %s', (time, name, productionDay) => {
  const found = shiftAt([day, night], Date.parse(time), 'Asia/Shanghai');

  expect([found.shift?.name, found.productionDay]).toEqual([name, productionDay]);
});

test.each(['24:00', '00:00'])('a shift that ends at %s has no part in the next day', (endTime) => {
  const late = { startTime: '16:00', endTime };

  expect(shiftAt([late], Date.parse('2026-01-01T23:59:59Z'), 'UTC').shift).toBe(late);
  expect(shiftAt([late], Date.parse('2026-01-02T00:00:00Z'), 'UTC')).toEqual({ productionDay: '2026-01-02' });
});

test('a night shift follows the wall clock when summer time begins', () => {
  const at = (time: string) => shiftAt([day, night], Date.parse(time), 'Europe/Berlin');

  expect(at('2026-03-29T05:59:00Z')).toEqual({ shift: night, productionDay: '2026-03-28' });
  expect(at('2026-03-29T06:00:00Z')).toEqual({ shift: day, productionDay: '2026-03-29' });
});
