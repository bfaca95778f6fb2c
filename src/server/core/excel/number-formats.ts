// What a cell's number format adds to its value.
import { SSF } from 'xlsx';

export const formatter = SSF as {
  format: (format: string, value: number) => string;
  is_date: (format: string) => boolean;
  parse_date_code: (serial: number, options: { date1904: boolean }) => { y: number; m: number; d: number } | null;
};

const literals = /"[^"]*"|\[[^\]]*\]|[\\_*]./g;
const outsideLiterals = (format: string, pattern: string, change: (found: string) => string) =>
  format.replace(new RegExp(`${literals.source}|(${pattern})`, 'gi'), (all, found?: string) =>
    found ? change(found) : all,
  );

/** Without its colours, conditions, padding and quoted words. */
export const bareFormat = (format: string) => format.replace(literals, '');

/** The words and signs that it shows beside the number. */
export const wordsOf = (format: string) =>
  (outsideLiterals(format, '[^\\0-~]+', (word) => `"${word}"`).match(literals) ?? [])
    .map((part) => /^(?:["\\]|\[\$)([^"\]-]*)/.exec(part)?.[1] ?? '')
    .join('')
    .trim();

/** With the Chinese name of General in English, and without `[$-804]`, which the formatter takes for a dollar sign. */
export const formatOf = (format: unknown) =>
  typeof format === 'string'
    ? format.replace(/G\/(?:通用格式|標準)/g, 'General').replace(/\[\$-\w+\]/g, '')
    : 'General';

/** What the cell shows, but with every digit of the value, and without what only dresses a quantity. */
export function numberAsText(value: number, format: string, isCode: boolean): string {
  const digits = bareFormat(format);
  const decimals = /\.([0#]*)/.exec(digits)?.[1]?.length ?? 0;
  // 6.0 may be a size and 1.0 a revision. 123.00 is a code in a column that was formatted for money.
  const isDressed =
    Number.isInteger(value) && decimals > 0 && !wordsOf(format) && (value >= 1e6 || (isCode && decimals > 1));
  if (isDressed || /e\+|,/i.test(digits)) return String(value);

  const isRounded = !/[?%]/.test(digits) && (String(value).split('.')[1]?.length ?? 0) > decimals;
  const placeholder = isRounded ? 'general|@|[0#]*\\.[0#]*|[0#]+' : 'general|@';
  const exact = outsideLiterals(format, placeholder, () => `"${Math.abs(value)}"`);
  try {
    return value < 0 && exact !== format
      ? String(value)
      : formatter.format(
          outsideLiterals(exact, '[^\\0-~]+', (word) => `"${word}"`),
          value,
        );
  } catch {
    // Programs other than Excel write formats that the formatter does not know.
    return String(value);
  }
}
