// What the reader is asked for, and what it answers. Both travel between processes, so they are plain data.
import type { Message } from '@shared/core/i18n/messages';

/** A `code` is text that people type in half-width characters, such as a material code. A `phone` has no spaces. */
export type CellKind = 'text' | 'code' | 'phone' | 'whole' | 'money' | 'date' | 'flag' | 'choice';
export type CellValue = string | number | boolean;

export interface LayoutColumn {
  key: string;
  kind: CellKind;
  /** What messages call it. */
  label: string;
  /** Its header in every language. */
  names: string[];
  /** Headers that count only if none of `names` is there. */
  aliases: string[];
  /** A key here names another column that may be there instead. */
  required: boolean | string;
  /** A dash is a value here, and does not stand for an empty cell. */
  literal?: boolean;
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

export interface SheetContents {
  headerLine: number;
  /** The letters of the columns that were found, by key. */
  letters: Record<string, string>;
  /** Those that name no column of the layout. */
  otherHeaders: string[];
  /** The rows that were taken for totals or footnotes. */
  skipped: number[];
  /** Sheets that have rows too, but not every column that is needed. */
  otherSheets: string[];
  /** An empty cell has no value, and nor has one with a problem. */
  rows: { line: number; values: Record<string, CellValue> }[];
  problems: Problem[];
}
