import type { CellObject, WorkSheet } from 'xlsx';
import type { Column } from '@shared/api/columns';
import { day, parseWallClock, wallClock } from '@shared/time';
import type { Moment } from '../context';

interface SheetColumn extends Column {
  label: string;
  /** Labels that stand in for values. */
  dictionary?: ReadonlyMap<string, string>;
}

export interface Sheet {
  title: string;
  columns: readonly SheetColumn[];
  /** As stored: money in fen, times in milliseconds. */
  rows: readonly Record<string, unknown>[];
}

/** 1 January 1970 in Excel's count of days. */
const unixEpoch = 25_569;
const pixelsPerCharacter = 7;

// Every string is a text cell, so one that starts with "=" is never a formula.
const textCell = (value: string): CellObject => ({ t: 's', v: value });

function cellOf(column: SheetColumn, value: unknown, { t, settings }: Moment): CellObject | undefined {
  if ((typeof value !== 'string' && typeof value !== 'number') || value === '') return undefined;
  const label = column.dictionary?.get(String(value));
  if (label !== undefined) return textCell(label);
  switch (column.kind) {
    case 'number':
      return { t: 'n', v: Number(value) };
    case 'money':
      return { t: 'n', v: Number(value) / 100, z: '#,##0.00' };
    case 'time': {
      const wall = wallClock(Number(value), settings.timeZone).startOf('second');
      return { t: 'n', v: unixEpoch + wall.valueOf() / day, z: 'yyyy-mm-dd hh:mm:ss' };
    }
    case 'date':
      return { t: 'n', v: unixEpoch + Number(parseWallClock(String(value))) / day, z: 'yyyy-mm-dd' };
    case 'flag':
      return textCell(t(value ? 'common.yes' : 'common.no'));
    case 'choice':
      return textCell(column.choices ? t(column.choices.label(String(value))) : String(value));
    default:
      return textCell(String(value));
  }
}

/** One sheet with typed cells, column widths and a filter row. */
export async function writeWorkbook({ title, columns, rows }: Sheet, moment: Moment): Promise<Uint8Array<ArrayBuffer>> {
  const { utils, write } = await import('xlsx');
  const range = utils.encode_range({ s: { r: 0, c: 0 }, e: { r: rows.length, c: columns.length - 1 } });
  const header = columns.map((column) => textCell(column.label));
  const sheet = {
    '!data': [header, ...rows.map((row) => columns.map((column) => cellOf(column, row[column.key], moment)))],
    '!ref': range,
    '!autofilter': { ref: range },
    '!cols': columns.map(({ width, label }) => ({
      wch: Math.max(Math.round(width / pixelsPerCharacter), Buffer.byteLength(label) + 3),
    })),
  };
  const book = utils.book_new();
  utils.book_append_sheet(book, sheet as WorkSheet, title.replace(/[\\/?*[\]:']/g, ' ').slice(0, 31));
  return write(book, { type: 'buffer', bookType: 'xlsx', compression: true }) as Uint8Array<ArrayBuffer>;
}
