import type { MessageKey } from '../i18n/messages';
import type { Choices } from './choices';
import type { OptionsRoute } from './options';

export type ColumnKind = 'text' | 'number' | 'money' | 'unitPrice' | 'time' | 'date' | 'choice' | 'flag' | 'image';

export interface ColumnOptions {
  /** In pixels. The default suits the kind. */
  width?: number;
  /** Offered in the search form. On a time column this is the list's date range, which one column at most can be. */
  search?: boolean;
  /** Searched by choosing a record, whose id is in `field`, rather than by typing. */
  pick?: { field: string; from: OptionsRoute };
  /** The key of a hidden text column, whose value shows in small type under this one's. */
  below?: string;
  /** Its box in the search form sends the list's `keyword`, which covers more. This text says what. */
  keyword?: MessageKey;
  /** A number that is searched by a range, with the filters that `boundsOf` names. */
  between?: boolean;
  /** Any range spans six months at most. This one is never open-ended: without it, the list shows the last six months. */
  history?: boolean;
  /** Not shown until someone chooses it. It is still exported. */
  hidden?: boolean;
  /** Left out of the table while no row on the page has a value, as where the factory does not use it. */
  sparse?: boolean;
  /** What is typed to search it never goes into the page's address, and so into no history or saved view. */
  secret?: boolean;
  /** Filled in after the query, so it can be neither searched nor sorted. */
  computed?: boolean;
  /** Turns off sorting where no index could serve it. */
  unsorted?: boolean;
}

/** One column of a list. The table, the search form, the query and the export all read it. */
export interface Column extends ColumnOptions {
  key: string;
  kind: ColumnKind;
  width: number;
  choices?: Choices;
}

const defaultWidths: Record<ColumnKind, number> = {
  text: 130,
  number: 96,
  money: 110,
  unitPrice: 110,
  time: 168,
  date: 116,
  choice: 116,
  flag: 96,
  image: 72,
};

export function columnBuilder<Key extends string>() {
  const of =
    (kind: ColumnKind) =>
    (key: Key, options: ColumnOptions = {}): Column => ({ key, kind, width: defaultWidths[kind], ...options });
  return {
    text: of('text'),
    number: of('number'),
    money: of('money'),
    unitPrice: of('unitPrice'),
    time: of('time'),
    date: of('date'),
    flag: of('flag'),
    image: of('image'),
    choice: (key: Key, choices: Choices, options?: ColumnOptions): Column => ({
      ...of('choice')(key, options),
      choices,
    }),
  };
}

export type ColumnBuilder<Key extends string> = ReturnType<typeof columnBuilder<Key>>;

export const isSortable = (column: Column) => !column.computed && !column.unsorted && column.kind !== 'image';
export const isRange = (column: Column) => column.kind === 'time' || column.kind === 'date';
export const rangeColumn = (columns: readonly Column[]) => columns.find((column) => isRange(column) && column.search);

/** The filters for the two ends of a number's range, which both belong to it. */
export const boundsOf = (key: string) => [`${key}From`, `${key}To`] as const;

/** Whether the list takes a filter under the column's own key. */
export const isFilterable = (column: Column) => !column.computed && !isRange(column) && column.kind !== 'image';
