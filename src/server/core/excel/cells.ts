// One cell's value, as its column wants it.
import type { CellObject } from 'xlsx';
import type { KeysUnder, MessageParams } from '@shared/core/i18n/messages';
import { notCalculated } from './check-archive';
import type { CellValue, LayoutColumn } from './layout';
import { bareFormat, formatOf, formatter, numberAsText, wordsOf } from './number-formats';
import { calendarDay, readDate, readNumber } from './parse-text';
import { folded, standsForNothing, tidyCode, tidyText } from './tidy';
import { otherUnit } from './units';

export interface Fault {
  cause: KeysUnder<'excel.error'>;
  params?: MessageParams;
}

/** Undefined is an empty cell. */
export type CellResult = CellValue | Fault | undefined;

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
export const flagWords = new Map([
  ...['是', 'yes', 'y', 'true', '1', '√', '✓', '启用', '啟用', 'enabled'].map((word) => [word, true] as const),
  ...['否', 'no', 'n', 'false', '0', '×', '✗', '停用', '禁用', 'disabled'].map((word) => [word, false] as const),
]);

const fault = (cause: Fault['cause'], value: string | number): Fault => ({
  cause,
  params: { value: String(value).slice(0, 60) },
});

/** Excel holds fifteen digits. The rest is noise from its arithmetic. */
const asShown = (value: number) => Number(value.toPrecision(15));

export const isEmpty = (cell: CellObject | undefined) =>
  !cell || (cell.v === undefined ? !cell.f && cell.t !== 'e' : typeof cell.v === 'string' && !tidyCode(cell.v));

/** Nobody types this many decimals. They are a formula's, which was pasted as a value or saved as CSV. */
const isCalculated = (value: number) => Number(value.toFixed(7)) !== value;

function asFigure({ kind, decimals }: LayoutColumn, value: number, isFormula = false): CellResult {
  if (kind === 'whole') return Number.isInteger(value) ? value : fault('fraction', value);
  if (decimals === undefined || !(isFormula || isCalculated(value))) return value;
  return Math.round(asShown(value * 10 ** decimals)) / 10 ** decimals;
}

/** A number with an exponent, as Excel writes a long code into a CSV file. It is good if all its digits are there. */
function fromExponent(text: string): CellResult {
  const [mantissa = '', exponent] = text.replace('.', '').split(/E\+/i);
  return mantissa.length === Number(exponent) + 1 && mantissa.length <= 15 ? mantissa : fault('digitsLost', text);
}

/** Makes a function that reads a column's cells. */
export function cellReader(column: LayoutColumn, date1904: boolean) {
  const { kind } = column;
  const labelled = new Map(column.labels.map(([label, value]) => [folded(label), value]));
  const isText = kind === 'text' || kind === 'code' || kind === 'phone';

  function fromText(typed: string): CellResult {
    // These are how other programs keep a code's zeros in a CSV file.
    const text = tidyText(typed)
      .replace(/^="(.*)"$/, '$1')
      .replace(/^'(?=\d+$)/, '');
    if (errorText.test(text)) return fault('errorCell', text);
    const known = labelled.size > 0 ? labelled.get(folded(text)) : undefined;
    if (known !== undefined) return known;
    if (column.literal === false && standsForNothing.test(text)) return undefined;
    if (kind === 'text') return /^\d\.\d+E\+[12]\d$/.test(text) ? fromExponent(text) : text || undefined;
    if (!text || (!column.literal && standsForNothing.test(text))) return undefined;

    if (kind === 'code' || kind === 'phone') {
      const code = tidyCode(text);
      if (/^\d(?:\.\d+)?E\+\d\d$/i.test(code)) return fromExponent(code);
      // A program that took a phone or card number for a quantity writes it as one.
      if (/^[1-9](?:\d{6,}\.0+|\d{0,2}(?:,\d{3}){3,}(?:\.0+)?)$/.test(code)) return code.replace(/,|\.0+$/g, '');
      return kind === 'phone' ? code.replaceAll(' ', '') : code;
    }
    if (kind === 'flag') return flagWords.get(folded(text)) ?? fault('notAFlag', text);
    if (kind === 'choice')
      return { cause: 'notAChoice', params: { value: text.slice(0, 60), choices: column.choices } };
    if (kind === 'date') {
      const date = readDate(text);
      return typeof date === 'object' ? date.day : fault(date ? 'ambiguousDate' : 'notADate', text);
    }
    const number = readNumber(column.signs ? text.replace(column.signs, '') : text, kind);
    return typeof number === 'number'
      ? asFigure(column, number)
      : fault(number ? 'ambiguousNumber' : 'notANumber', text);
  }

  function fromDate(serial: number, format: string): CellResult {
    const parts = formatter.parse_date_code(serial, { date1904 });
    const day = serial >= 1 && parts ? calendarDay(parts.y, parts.m, parts.d) : undefined;
    if (kind === 'date') return day ?? fault('notADate', serial);
    // A note may well be a date. A size such as 1/2 that Excel made into one is shown without a year.
    const isMeant = kind === 'text' && day && /y/i.test(format) && /d/i.test(format);
    return isMeant ? day : fault('becameDate', day ?? serial);
  }

  function fromNumber(value: number, format: string, isFormula: boolean): CellResult {
    if (formatter.is_date(format)) return fromDate(value, bareFormat(format));
    if (isText) {
      if (Math.abs(value) >= 1e15) return fault('digitsLost', value.toExponential(5));
      const text =
        format === 'General' ? String(asShown(value)) : numberAsText(asShown(value), format, kind !== 'text');
      return fromText(kind === 'phone' ? text.replaceAll('-', '') : text);
    }
    if (kind !== 'whole' && kind !== 'money' && kind !== 'decimal') return fromText(String(value));
    // Excel's own currency format reads as $ whatever it shows. One that shows 12000 as 1.2万 leaves the value right.
    const unit =
      format === 'General' || /0,+(?![#0])|[!\\]\.|"\."/.test(format) ? '' : wordsOf(format).replace(/[$()]/g, '');
    return otherUnit.test(folded(unit))
      ? fault('notANumber', `${value} ${unit}`)
      : asFigure(column, asShown(value), isFormula);
  }

  return (cell: CellObject | undefined): CellResult => {
    if (!cell || isEmpty(cell)) return undefined;
    const { t: type, v: value, f: formula, z: format } = cell;
    if (type === 'e' && value !== notCalculated) return fault('errorCell', errorCodes[Number(value)] ?? cell.w ?? '#');
    if (value === undefined || type === 'e') return fault('noSavedValue', `=${formula}`);
    if (typeof value === 'number') return fromNumber(value, formatOf(format), !!formula);
    return fromText(typeof value === 'boolean' ? String(value).toUpperCase() : String(value));
  };
}
