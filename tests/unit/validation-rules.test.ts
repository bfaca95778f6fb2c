import { expect, test } from 'vitest';
import * as z from 'zod';
import { importFile } from '@shared/core/api/imports';
import { toolRows } from '@shared/stock/stores';
import { quantity, rowId, timeOfDay, timeRange } from '@shared/core/api/values';
import { isNumberText, readTypedNumber } from '@shared/core/number-text';
import { percent, percentShares } from '@shared/core/percent';

const problems = (schema: z.ZodType, value: unknown) =>
  schema.safeParse(value).error?.issues.map(({ message }) => message) ?? [];

test('an import is a workbook or a CSV file, in any case, of at most 10 MB', () => {
  const of = (name: string, size = 1) => problems(importFile, new File([new Uint8Array(size)], name));
  expect([...of('a.xls'), ...of('补货.XLSX', 10 * 1024 * 1024)]).toEqual([]);
  for (const name of ['a.pdf', 'a.xlsx.exe', 'xlsx']) expect(of(name)).toEqual(['input.importFile']);
  expect(of('a.xlsx', 10 * 1024 * 1024 + 1)).toEqual(['common.error.fileTooLarge']);
});

test('a number has an optional sign, no leading zeros and optional decimals', () => {
  const numbers = ['0', '-0.5', '+12', '100.250'];
  const others = ['', ' 1', '01', '1.', '.5', '1e3', '0x1F', '1,000', '--1'];
  expect([...numbers, ...others].filter(isNumberText)).toEqual(numbers);
});

test('a percentage has two decimals unless a precision from 0 to 10 is given', () => {
  expect([percent(2, 3), percent(2, 3, 0), percent(1, 3, 10), percent(1, 0)]).toEqual([66.67, 67, 33.3333333333, 0]);
  for (const precision of [-1, 11, 1.5, Number.NaN]) expect(percent(2, 3, precision)).toBe(66.67);
});

test('shares add up to 100, with the remainder on the last item that has any', () => {
  expect(percentShares([1, 1, 1])).toEqual([33.33, 33.33, 33.34]);
  expect(percentShares([1, 1, 1, 0], 0)).toEqual([33, 33, 34, 0]);
  expect(percentShares([335, 335, 329, 1], 0)).toEqual([34, 34, 32, 0]);
  expect(percentShares([0, 0])).toEqual([0, 0]);
});

test('a time of day runs from 00:00 to 24:00, and a range does not end before it starts', () => {
  const times = ['00:00', '23:59', '24:00'];
  expect([...times, '24:01', '8:00', '12:60'].filter((time) => timeOfDay.safeParse(time).success)).toEqual(times);
  expect(problems(timeRange, ['08:00', '08:00'])).toEqual([]);
  expect(problems(timeRange, ['09:00', '08:00'])).toEqual(['common.error.rangeBackwards']);
});

test('a table of tools has at least one row, and no needed cell is blank', () => {
  const line = z.object({ productId: rowId, quantity });
  expect(problems(toolRows(line, 10), [{ productId: 1, quantity: 2 }])).toEqual([]);
  expect(problems(toolRows(line, 10), [])).toEqual(['input.noTool']);
  expect(problems(toolRows(line, 10), [{ productId: 1, quantity: null }])).toContain('input.incompleteRows');
  const inexact = problems(toolRows(line, 10), [{ productId: 1, quantity: 1.5 }]);
  expect(inexact).toHaveLength(1);
  expect(inexact).not.toContain('input.incompleteRows');
});

test('a typed number may be full-width or have thousands commas, and a decimal comma is not guessed at', () => {
  const typed = ['１２。５', ' 1,250.5 ', '12.', '.5', '-3', '12,5', '0,125', '1e3', '3 pcs'];
  expect(typed.map(readTypedNumber)).toEqual([12.5, 1250.5, 12, 0.5, -3, undefined, undefined, undefined, undefined]);
});
