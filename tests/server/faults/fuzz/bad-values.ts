import type { Schema } from '../../../fixtures/narrowings';

/** What `JSON.stringify` or `encodeURIComponent` cannot write. */
export class Raw {
  constructor(
    readonly json: string,
    readonly encoded = encodeURIComponent(json.slice(0, 3000)),
  ) {}
}

/** Any text field should store these as they are, and find them again. */
export const oddTexts = [
  '🔧👨‍👩‍👧',
  '𠀀刀具',
  'İıßẞÉéΣς',
  'e\u0301\u202e\ufeff\uffff',
  '%',
  '_',
  '\\',
  "'; --",
  '"{a,b}"',
  '{{limit}} $t(common.done) $&',
  '=1+1',
  'a\r\nb\tc\u0001\u007f',
  '(?[*',
  '__proto__',
  'constructor',
  'null',
  '007',
  '１２３',
  '99999999999999999999',
];

export const oddTimes = ['1970-01-01', '1970-01-01 00:00:00', '2999-12-31', '2999-12-31 23:59:59', '2028-02-29'];

const unstorable = ['\0', 'a\0b', '\ud800', 'a\udc00', new Raw('"\\ud83d"', '%ED%A0%BD'), new Raw('"\\u0000"', '%FF%')];
const texts = [...unstorable, ...unstorable, '', '  ', 'x'.repeat(5000), '🔧'.repeat(300), '2026-02-30', '0000-01-01'];
const numbers = [
  0,
  -1,
  0.5,
  1e-7,
  2 ** 31,
  -(2 ** 31) - 1,
  2 ** 53 - 1,
  2 ** 63,
  1e308,
  new Raw('1e999'),
  new Raw('-0'),
];
const nested = [
  new Raw('['.repeat(20_000) + ']'.repeat(20_000)),
  new Raw(`${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`),
  new Raw('{"__proto__":{"id":1}}'),
  { toString: 1, length: 1e9 },
];
const ofAnyType = [undefined, null, true, 7, '7', 'seven', [], [null], [[1]], {}, ...nested];

/** Values of the wrong type, and values of the right type that are just out of bounds or far out. */
export function badValues({ type, minimum = 0, maximum = 0, maxLength = 0, maxItems = 0 }: Schema): unknown[][] {
  if (type === 'string') return [ofAnyType, texts, [...texts, 'x'.repeat(maxLength + 1)]];
  if (type === 'integer' || type === 'number') return [ofAnyType, numbers, [minimum - 1, maximum + 1]];
  if (type === 'array') return [ofAnyType, [Array.from({ length: maxItems + 1 }, (_, index) => index + 1)]];
  return [ofAnyType, texts, numbers];
}
