// What the reader is asked for, and what it answers. Both travel between processes, so they are plain data.
import type { ImportMatching } from '@shared/core/api/imports';
import type { Message } from '@shared/core/i18n/messages';

/** A `code` is text that people type in half-width characters, such as a material code. A `phone` has no spaces. */
export type CellKind = 'text' | 'code' | 'phone' | 'whole' | 'money' | 'decimal' | 'date' | 'flag' | 'choice';
export type CellValue = string | number | boolean;

export interface LayoutColumn {
  key: string;
  kind: CellKind;
  /** What messages call it. */
  label: string;
  /** Its header in every language. */
  names: string[];
  /** Headers that count only if none of `names`, and none before them, is there. */
  aliases: string[];
  /** A key here names another column that may be there instead. */
  required: boolean | string;
  /** True keeps a dash and a ditto mark as values. False makes a dash an empty cell even in text. */
  literal?: boolean;
  /** Units in its header that the import converts. */
  units?: RegExp;
  /** What may stand around its number. */
  signs?: RegExp;
  /** Its cell or its header may say what it counts. */
  namesUnit?: boolean;
  /** How many a calculated number is rounded to. */
  decimals?: number;
  /** The texts that stand for a value. */
  labels: [label: string, value: CellValue][];
  /** What a message lists as the choices. */
  choices: string;
}

export type Layout = LayoutColumn[];

export interface Problem extends Message {
  /** Excel's own row number. */
  line: number;
  /** The column's key. */
  column?: string;
}

/** What was chosen for a set of headers. */
export interface Remembered {
  /** Their digest. */
  headers: string;
  /** The column's key for a header, or null if it is left out. */
  columns: Record<string, string | null>;
  values: Record<string, string>;
}

export interface SheetRequest {
  matching?: ImportMatching;
  remembered?: Remembered[];
  /** A sheet that cannot be told by its headers is read all the same, for the user to match. */
  isPreview?: boolean;
}

/** A column of the file. */
export interface FileColumn {
  letter: string;
  header: string;
  /** What it is read as. */
  key: string | null;
  /** While that is in doubt: the keys that it fits, or the one that it shares with another. */
  candidates: string[];
  /** It is left out by choice, or for a better one. */
  isPassedOver: boolean;
}

/** What a row's cells say besides their values. */
export interface Written {
  /** The keys of the cells that are merged with the one above. */
  merged?: string[];
  /** By key: what each figure counts, where its column may say so. It is empty if it does not. */
  units?: Record<string, string>;
}

export interface SheetContents {
  sheet: string;
  /** All that are visible and not empty. */
  sheets: string[];
  /** 0 where there is none. */
  headerLine: number;
  columns: FileColumn[];
  /** The first rows as they stand, by letter. */
  sample: { line: number; typed: Record<string, string> }[];
  /** By key: what every row has in a column that the file lacks. */
  fixed: Record<string, CellValue>;
  choices: Remembered;
  isRemembered: boolean;
  /** The letters of the columns that were found, by key. */
  letters: Record<string, string>;
  /** The records that Excel does not show, since they are hidden or filtered. */
  hidden: number[];
  /** Sheets that could have been imported too. */
  notChosen: string[];
  /** The rows that were taken for headings, totals or footnotes. */
  skipped: number[];
  /** Sheets that have rows too, but not every column that is needed. */
  otherSheets: string[];
  /** An empty cell has no value, and nor has one with a problem. */
  rows: ({ line: number; values: Record<string, CellValue> } & Written)[];
  problems: Problem[];
}
