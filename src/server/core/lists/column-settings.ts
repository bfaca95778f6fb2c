import type { ColumnChoices, DictionaryLabel } from '@shared/core/api/column-choices';
import type { Reading } from '../context';
import { hooksOf } from '../module';

interface ColumnSettings {
  choices: ColumnChoices;
  /** The entries of the dictionaries that the table's definition names, in the caller's language. */
  dictionaries: Map<string, DictionaryLabel[]>;
}

declare module '../module' {
  interface Hooks {
    /** What people have chosen for a list's columns. Exports, filters and imports follow it. */
    columnSettings: (reading: Reading, tableName: string) => Promise<ColumnSettings>;
  }
}

export const columnSettings = async (reading: Reading, tableName: string): Promise<ColumnSettings> =>
  (await hooksOf(reading, 'columnSettings')[0]?.(reading, tableName)) ?? { choices: {}, dictionaries: new Map() };
