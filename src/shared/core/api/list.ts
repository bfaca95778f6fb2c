import * as z from 'zod';
import type { Area, MessageKey } from '../i18n/messages';
import { boundsOf, isFilterable, isSortable, rangeColumn, type Column, type ColumnKind } from './columns';
import type { Route } from './route';
import { money, rangeEnd, rangeStart, rowId, searchText } from './values';

export const maxPageSize = 1000;

const paging = {
  pageNum: z.int().min(1).max(1_000_000).default(1),
  pageSize: z.int().min(1).max(maxPageSize).default(20),
  orderByColumn: z.string().optional(),
  isAsc: z.enum(['asc', 'desc', 'ascending', 'descending']).optional(),
};
const range = { beginTime: rangeStart.optional(), endTime: rangeEnd.optional() };

/** A row's own schema sets no limits, but what reaches a query must fit its column. Null uses the row's. */
const filtersByKind: Record<ColumnKind, z.ZodType | null> = {
  text: searchText,
  number: z.int32().optional(),
  money: z.number().min(-1e12).max(1e12).pipe(money).optional(),
  unitPrice: z
    .number()
    .min(-1e12)
    .max(1e12)
    .transform((yuan) => Math.round(yuan * 10_000))
    .optional(),
  time: null,
  date: null,
  choice: null,
  flag: null,
  image: null,
};
const measure = z.number().min(-1e9).max(1e9).optional();
const filterFor = ({ kind }: Column, field: z.ZodType) =>
  filtersByKind[kind] ?? (field instanceof z.ZodString ? searchText : field.optional());

export type Shape = Record<string, z.ZodType>;
type Optional<S extends Shape> = { [K in keyof S]: z.ZodOptional<S[K]> };

type ListInput<Row extends Shape, Filters extends Shape> = z.ZodObject<
  typeof paging &
    typeof range &
    Optional<Filters> &
    Omit<{ keyword: typeof searchText }, keyof Filters> &
    Optional<Omit<Row, keyof Filters>>
>;
type PageOf<Row extends Shape> = z.ZodObject<{ total: z.ZodInt; rows: z.ZodArray<z.ZodObject<Row>> }>;

/** What makes a route a list. */
export interface Table {
  /** Stable, since people's column choices are stored under it. */
  name: string;
  /** Names it in the column editors and on its export. */
  title: MessageKey;
  rowKey: string;
  row: z.ZodObject;
  columns: readonly Column[];
  /** The filters that the list's own query applies. Every other one follows from a column. */
  ownFilters: readonly string[];
}

/** A table's id: the FNV-1a hash of its name, so it is the same in every factory and release, and needs no register. */
export function tableIdOf({ name }: Pick<Table, 'name'>): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return ((hash >>> 0) % 999_999_999) + 1;
}

export interface ListRoute<
  Row extends Shape = Shape,
  Filters extends Shape = Shape,
  A extends Area = Area,
> extends Route<ListInput<Row, Filters>, PageOf<Row>, A> {
  table: Table;
}

/** Any list, for the code that serves or shows all of them. */
export type AnyListRoute = Route & { table: Table };

export interface ListQuery {
  pageNum?: number;
  pageSize?: number;
  orderByColumn?: string;
  isAsc?: string;
  [filter: string]: unknown;
}

export type ReceivedRow<R extends AnyListRoute> = z.input<R['output']> extends { rows: (infer Row)[] } ? Row : never;
export type ProducedRow<R extends AnyListRoute> = z.output<R['output']> extends { rows: (infer Row)[] } ? Row : never;

export function listInput<Row extends Shape, Filters extends Shape>(
  row: Row,
  columns: readonly Column[],
  filters?: Filters,
) {
  const shape: Shape = { ...paging, ...(rangeColumn(columns) && range) };
  shape.orderByColumn = z.enum(columns.filter(isSortable).map((column) => column.key)).optional();
  for (const column of columns) {
    const field = row[column.key];
    if (column.pick) shape[column.pick.field] = rowId.optional();
    if (column.pick?.from.searchesLists) shape.keyword = searchText;
    if (column.between) for (const name of [column.key, ...boundsOf(column.key)]) shape[name] = measure;
    else if (field && isFilterable(column)) shape[column.key] = filterFor(column, field);
  }
  for (const [name, filter] of Object.entries(filters ?? {})) shape[name] = filter.optional();
  return z.object(shape) as ListInput<Row, Filters>;
}
