// One cell's value, as its column wants it.
import { SSF, type CellObject } from 'xlsx';
import type { KeysUnder, MessageParams } from '@shared/i18n/messages';
import { notCalculated } from './check-archive';
import { calendarDay, readDate } from './dates';
import type { CellValue, LayoutColumn } from './layout';
import { readNumber } from './numbers';
import { folded, tidyCode, tidyText } from './tidy';

const formatter = SSF as {
  format: (format: string, value: number, options: { date1904: boolean }) => string;
  is_date: (format: string) => boolean;
  parse_date_code: (serial: number, options: { date1904: boolean }) => { y: number; m: number; d: number } | null;
};

export interface Fault {
  cause: KeysUnder<'excel.error'>;
  params?: MessageParams;
}

/** Undefined is an empty cell. */
export type Reading = CellValue | Fault | undefined;

const errorCodes: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
};
const errorText = /^#(?:NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A|SPILL!|CALC!|#{3,})$/;
const standsForNothing = /^(?:[-–—/\\]+|无|無|n\/a)$/i;
const flags = new Map([
  ...['是', 'yes', 'y', 'true', '1', '√', '✓', '启用', '啟用', 'enabled'].map((word) => [word, true] as const),
  ...['否', 'no', 'n', 'false', '0', '×', '✗', '停用', '禁用', 'disabled'].map((word) => [word, false] as const),
]);

const fault = (cause: Fault['cause'], value: string | number): Fault => ({
  cause,
  params: { value: String(value).slice(0, 60) },
});

/** Excel holds fifteen digits. The rest is noise from its arithmetic. */
const asShown = (value: number) => Number(value.toPrecision(15));

/** Without its colours, conditions and quoted words. */
const bareFormat = (format: string) => format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');

/** The formatter would print a dollar sign for `[$-804]`, which only names a language. */
const withoutLocale = (format: string) => format.replace(/\[\$-\w+\]/g, '');

export const isEmpty = (cell: CellObject | undefined) =>
  !cell || (cell.v === undefined ? !cell.f && cell.t !== 'e' : typeof cell.v === 'string' && !tidyCode(cell.v));

function wholeOrMoney({ kind }: LayoutColumn, value: number): Reading {
  return kind === 'whole' && !Number.isInteger(value) ? fault('fraction', value) : value;
}

/** Makes a function that reads a column's cells. */
export function cellReader(column: LayoutColumn, date1904: boolean) {
  const { kind } = column;
  const labelled = new Map(column.labels.map(([label, value]) => [folded(label), value]));
  const isText = kind === 'text' || kind === 'code' || kind === 'phone';

  function fromText(typed: string): Reading {
    // These are how other programs keep a code's zeros in a CSV file.
    const text = tidyText(typed)
      .replace(/^="(.*)"$/, '$1')
      .replace(/^'(?=\d+$)/, '');
    if (errorText.test(text)) return fault('errorCell', text);
    const known = labelled.size > 0 ? labelled.get(folded(text)) : undefined;
    if (known !== undefined) return known;
    if (kind === 'text') return text || undefined;
    if (!text || (kind !== 'code' && standsForNothing.test(text))) return undefined;

    if (kind === 'code' || kind === 'phone') {
      const code = tidyCode(text);
      if (/^\d(?:\.\d+)?E\+\d\d$/i.test(code)) return fault('digitsLost', code);
      return kind === 'phone' ? code.replaceAll(' ', '') : code;
    }
    if (kind === 'flag') return flags.get(folded(text)) ?? fault('notAFlag', text);
    if (kind === 'choice')
      return { cause: 'notAChoice', params: { value: text.slice(0, 60), choices: column.choices } };
    if (kind === 'date') {
      const date = readDate(text);
      return typeof date === 'object' ? date.day : fault(date ? 'ambiguousDate' : 'notADate', text);
    }
    const number = readNumber(text, kind);
    return typeof number === 'number'
      ? wholeOrMoney(column, number)
      : fault(number ? 'ambiguousNumber' : 'notANumber', text);
  }

  function fromDate(serial: number, format: string): Reading {
    const parts = formatter.parse_date_code(serial, { date1904 });
    const day = serial >= 1 && parts ? calendarDay(parts.y, parts.m, parts.d) : undefined;
    if (kind === 'date') return day ?? fault('notADate', serial);
    // A note may well be a date. A size such as 1/2 that Excel made into one is shown without a year.
    const isMeant = kind === 'text' && day && /y/i.test(format) && /d/i.test(format);
    return isMeant ? day : fault('becameDate', day ?? serial);
  }

  /** What the cell shows, unless its format only dresses a quantity or hides digits. */
  function numberAsText(value: number, format: string): Reading {
    if (Math.abs(value) >= 1e15) return fault('digitsLost', value.toExponential(5));
    const digits = bareFormat(format);
    const isPlain =
      /general|@|e\+|,/i.test(digits) || (kind !== 'text' && Number.isInteger(value) && digits.includes('.'));
    const isRounded = !Number.isInteger(value) && !/[.?%]/.test(digits);
    return fromText(
      isPlain || isRounded ? String(value) : formatter.format(withoutLocale(format), value, { date1904 }),
    );
  }

  function fromNumber(value: number, format: string): Reading {
    if (formatter.is_date(format)) return fromDate(value, bareFormat(format));
    if (isText) return numberAsText(asShown(value), format);
    return kind === 'whole' || kind === 'money' ? wholeOrMoney(column, asShown(value)) : fromText(String(value));
  }

  return (cell: CellObject | undefined): Reading => {
    if (!cell || isEmpty(cell)) return undefined;
    const { t: type, v: value, f: formula, z: format } = cell;
    if (type === 'e' && value !== notCalculated) return fault('errorCell', errorCodes[Number(value)] ?? cell.w ?? '#');
    if (value === undefined || type === 'e') return fault('noSavedValue', `=${formula}`);
    if (typeof value === 'number') return fromNumber(value, typeof format === 'string' ? format : 'General');
    return fromText(typeof value === 'boolean' ? String(value).toUpperCase() : String(value));
  };
}
