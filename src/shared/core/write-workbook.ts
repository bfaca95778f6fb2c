// The one writer of workbooks: exports, templates, and the list of an import's errors.
import type { CellObject, WorkSheet } from 'xlsx';
import type { Column } from './api/columns';
import type { Translate } from './i18n/messages';
import { day, wallClock } from './time';

export interface SheetColumn extends Pick<Column, 'key' | 'kind' | 'width' | 'choices'> {
  label: string;
  /** Labels that stand in for values. */
  dictionary?: ReadonlyMap<string, string>;
}

interface Sheet {
  title: string;
  columns: readonly SheetColumn[];
  /** As stored: money in fen, unit prices in hundredths of a fen, times in milliseconds. */
  rows: readonly Record<string, unknown>[];
  /** Lines of text below the rows. A sheet that has them is for reading, and gets no filter. */
  notes?: readonly string[];
  /** Makes it a form, with at least this many rows of cells that are formatted for what is to be typed. */
  formRows?: number;
}

interface WriteOptions {
  t: Translate;
  timeZone: string;
  /** From 0 to 1, of a sheet's rows. */
  onProgress?: (fraction: number) => void;
}

/** 1 January 1970 in Excel's count of days. */
const unixEpoch = 25_569;
const pixelsPerCharacter = 7;
const widestColumn = 110;
const longestText = 32_767;

const formats = {
  text: '@',
  money: '#,##0.00',
  unitPrice: '#,##0.00##',
  date: 'yyyy-mm-dd',
  time: 'yyyy-mm-dd hh:mm:ss',
};

/** Never a formula, whatever it starts with. Excel would read `_x0041_` as an escaped "A", unless that is escaped too. */
function textCell(text: string): CellObject {
  const v = (text.includes('_x') ? text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') : text).slice(0, longestText);
  // Older versions show a longer text in this format as hashes.
  return v.length > 255 ? { t: 's', v } : { t: 's', v, z: formats.text };
}

function cellWriter({ kind, choices, dictionary }: SheetColumn, { t, timeZone }: WriteOptions) {
  const labels = new Map(choices?.values.map((value) => [value, t(choices.label(value))]));
  const [no, yes] = [t('common.no'), t('common.yes')];

  return (value: unknown): CellObject | undefined => {
    if ((typeof value !== 'string' && typeof value !== 'number') || value === '') return undefined;
    const label = dictionary?.get(String(value)) ?? labels.get(String(value));
    if (label !== undefined) return textCell(label);
    switch (kind) {
      case 'number':
        return { t: 'n', v: Number(value) };
      case 'money':
        return { t: 'n', v: Number(value) / 100, z: formats.money };
      case 'unitPrice':
        // Not every program leaves out the zeros that a format makes optional.
        return { t: 'n', v: Number(value) / 10_000, z: Number(value) % 100 ? formats.unitPrice : formats.money };
      case 'time': {
        const wall = wallClock(Math.floor(Number(value) / 1000) * 1000, timeZone);
        return { t: 'n', v: unixEpoch + wall.valueOf() / day, z: formats.time };
      }
      case 'date':
        return { t: 'n', v: unixEpoch + Date.parse(String(value)) / day, z: formats.date };
      case 'flag':
        return textCell(value ? yes : no);
      default:
        return textCell(String(value));
    }
  };
}

/** Keeps Excel from dropping a code's leading zeros, or making a date of "3-1", as it is typed. */
const blankCell = ({ kind }: SheetColumn): CellObject | undefined =>
  kind in formats ? { t: 'z', z: formats[kind as keyof typeof formats] } : undefined;

/** A Chinese character is two wide. */
const widthOf = (text: unknown) => (typeof text === 'string' ? text.replace(/[^\0-\u2e7f]/g, '  ').length : 0);

function columnWidth({ key, kind, label, width }: SheetColumn, rows: Sheet['rows']) {
  const texts = kind === 'text' ? rows.slice(0, 200).map((row) => widthOf(row[key]) + 2) : [];
  const figures = kind === 'money' || kind === 'unitPrice' || kind === 'time' ? [formats[kind].length + 6] : [];
  // The header shares its cell with the filter's button.
  const needed = Math.max(Math.round(width / pixelsPerCharacter), widthOf(label) + 4, ...texts, ...figures);
  return { wch: Math.min(needed, widestColumn) };
}

function worksheetOf({ columns, rows, notes = [], formRows = 0 }: Sheet, options: WriteOptions) {
  const writers = columns.map((column) => cellWriter(column, options));
  const lastRow = Math.max(rows.length, formRows);

  function cellsOf(line: number) {
    if (line === 0) return columns.map(({ label }) => textCell(label));
    if (line > lastRow) return line === lastRow + 1 ? [] : [{ t: 's', v: notes[line - lastRow - 2] }];
    if (line % 1000 === 0) options.onProgress?.(line / lastRow);
    const row = rows[line - 1];
    return columns.map((column, at) => writers[at]?.(row?.[column.key]) ?? (formRows ? blankCell(column) : undefined));
  }

  // Each row's cells are made when the library comes to it, so that millions of them never exist at once.
  const data = new Proxy([], {
    get: (target, key) => (/^\d+$/.test(String(key)) ? cellsOf(Number(key)) : (Reflect.get(target, key) as unknown)),
  });
  const end = { r: lastRow + (notes.length && notes.length + 1), c: columns.length - 1 };
  return { data, range: { s: { r: 0, c: 0 }, e: end }, widths: columns.map((column) => columnWidth(column, rows)) };
}

/** Sheets with typed cells, column widths and a filter row. */
export async function writeWorkbook(sheets: readonly Sheet[], options: WriteOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { utils, write } = await import('xlsx');
  const book = utils.book_new();
  for (const sheet of sheets) {
    const { data, range, widths } = worksheetOf(sheet, options);
    const ref = utils.encode_range(range);
    const worksheet = { '!data': data, '!ref': ref, '!cols': widths, ...(!sheet.notes && { '!autofilter': { ref } }) };
    utils.book_append_sheet(book, worksheet as WorkSheet, sheet.title.replace(/[\\/?*[\]:']/g, ' ').slice(0, 31));
  }
  return new Uint8Array(
    write(book, { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true }) as Uint8Array,
  );
}
