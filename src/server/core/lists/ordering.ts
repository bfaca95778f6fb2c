import { sql, type RawBuilder } from 'kysely';
import { rangeColumn } from '@shared/core/api/columns';
import type { ListQuery, Table } from '@shared/core/api/list';
import { naturally } from '../db/text-search';
import { listed } from './filters';
import type { RecordSearch, SortTerm } from './record-search';

export interface ListOrder {
  order: readonly string[];
  narrow?: boolean;
  /**
   * Text sorts as people expect, Z2 before Z10, by a key that is worked out for each row. A narrow list and a history
   * are too large for that, and do it only for these columns.
   */
  natural?: readonly string[];
  /** For a text column, the selected field that holds its stored sort key. */
  sortKeys?: Record<string, string>;
}

/** A list that shows its newest first grows for years. */
export const isNewestFirst = ({ order }: ListOrder) => !!order.at(-1)?.endsWith(' desc');

function termsOf(table: Table, source: ListOrder, field: string, search: RecordSearch | undefined): SortTerm[] {
  const plain = (name: string) => ({ columns: [name], by: listed(name) });
  const storedKey = source.sortKeys?.[field];
  if (storedKey) return [plain(storedKey)];
  const recordKey = search?.sortKeyOf(field);
  if (recordKey) return [recordKey];

  const isText = table.columns.some(({ key, kind }) => key === field && kind === 'text');
  const isLarge = source.narrow || rangeColumn(table.columns)?.history;
  if (!isText || (isLarge && !source.natural?.includes(field))) return [plain(field)];
  // A01 and A1 have one key.
  return [{ columns: [field], by: naturally(listed(field)) }, plain(field)];
}

/** A list's `order by`, and the columns that it reads. */
export function orderingOf(table: Table, source: ListOrder, query: ListQuery, search: RecordSearch | undefined) {
  const directed = (terms: readonly SortTerm[], direction: string) =>
    terms.map(({ columns, by }) => ({ columns, by: sql`${by} ${sql.raw(direction)}` as RawBuilder<unknown> }));
  const by = (field: string, direction: string) => directed(termsOf(table, source, field, search), direction);
  const usual = source.order.flatMap((one) => {
    const [field = '', direction = 'asc'] = one.split(' ');
    return by(field, direction);
  });

  const { orderByColumn, isAsc } = query;
  const descending = isAsc?.startsWith('desc');
  // With equals in the same direction, an index serves either way.
  const amongEquals = isNewestFirst(source) ? by(table.rowKey, descending ? 'desc' : 'asc') : usual;
  const terms = orderByColumn
    ? // The two databases put nulls at opposite ends unless told.
      [...by(orderByColumn, descending ? 'desc nulls last' : 'asc nulls first'), ...amongEquals]
    : [...(search?.bestFirst ?? []), ...usual];
  const isRanked = !orderByColumn && !!search?.bestFirst.length;
  return { isRanked, columns: terms.flatMap(({ columns }) => columns), clause: sql.join(terms.map((term) => term.by)) };
}
