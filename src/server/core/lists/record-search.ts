import type { Expression } from 'kysely';
import type { ListQuery, Table } from '@shared/core/api/list';
import type { Filter } from './filters';

export interface SortTerm {
  /** The list's columns that it reads. */
  columns: readonly string[];
  by: Expression<unknown>;
}

/** How a list is searched and sorted by the keys that are stored with the records that its rows name. */
export interface RecordSearch {
  /** By the name of the filter. Each takes the place of the one that follows from a column. */
  filters: Record<string, Filter>;
  /** Goes before the list's own order. */
  bestFirst: SortTerm[];
  sortKeyOf: (column: string) => SortTerm | undefined;
}

export interface SearchedList {
  table: Table;
  newestFirst: boolean;
  /** Its rows may carry the names that the records had at another time. */
  pastNames: boolean;
}

declare module '../module' {
  interface Hooks {
    /** Nothing, for a list that names none of the module's records. */
    searchRecords: (list: SearchedList, query: ListQuery) => RecordSearch | undefined;
  }
}
