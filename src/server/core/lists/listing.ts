import { ExpressionWrapper, sql, type SelectQueryNode } from 'kysely';
import { rangeColumn } from '@shared/core/api/columns';
import type { ExportRoute } from '@shared/core/api/contracts';
import type { AnyListRoute, ListQuery, ProducedRow } from '@shared/core/api/list';
import type { Parsed } from '@shared/core/api/route';
import type { Reading } from '../context';
import { tableShapes } from '../db/table-shapes';
import { read, type Endpoint } from '../endpoint';
import { hooksOf } from '../module';
import { found } from '../refusal';
import { exportRows, requireExportable } from './export';
import { chosenFromDictionary, columnFilters, listed, type Filter } from './filters';
import { narrowed } from './narrow';
import { isNewestFirst, orderingOf, type ListOrder } from './ordering';

type Sorted<Field extends string> = Field | `${Field} desc`;

/** A select that yields `Row`. */
interface Rows<Row> {
  /** Not `Promise`: TypeScript would not infer `Row` through the two nested ones of an async query. */
  execute(): PromiseLike<Row[]>;
  toOperationNode(): SelectQueryNode;
}

/** The columns and rows that one query will read. A list may leave out the others, where that saves time. */
export interface Needed<Key = number> {
  columns?: ReadonlySet<string>;
  keys?: readonly Key[];
}

interface Source<R extends AnyListRoute, Selected> extends ListOrder {
  /** Every row that the caller may see, with the fields named as on the wire. It applies the route's own `filters`. */
  query: (
    reading: Reading,
    filters: Partial<Parsed<R>>,
    needed: Needed<never>,
  ) => Rows<Selected> | Promise<Rows<Selected>>;
  /** The order when the caller asks for none, and among equals. Its last field must be unique. */
  order: readonly Sorted<keyof ProducedRow<R> & string>[];
  /**
   * For a large list: it is counted, and its page's keys are found, by a query without the columns and joins that are not
   * needed for that. Only those keys' rows are then read in full. Its `rowKey` must be unique, so no left join may add
   * rows. A query that groups rows should limit itself to `needed.keys`.
   */
  narrow?: boolean;
  /** Counting the rows costs as much as reading them, as when they are grouped, so one query does both. */
  countsInPage?: boolean;
  /** Its rows may name records as a closed month stored them, so it is also searched by what it shows. */
  pastNames?: boolean;
}

type Completion<R extends AnyListRoute, Selected> = (rows: Selected[], reading: Reading) => Promise<ProducedRow<R>[]>;

export interface Listing<R extends AnyListRoute> {
  /** One row by its key. One outside the caller's scope is not found. */
  one: (reading: Reading, id: number) => Promise<ProducedRow<R>>;
  /** Every row that matches, unpaged. */
  all: (reading: Reading, query?: Partial<Parsed<R>>) => Promise<ProducedRow<R>[]>;
  /** The sums of these columns over every row that matches. */
  sums: <Key extends string>(reading: Reading, query: ListQuery, keys: readonly Key[]) => Promise<Record<Key, number>>;
  /** What the list's route answers. */
  page: (reading: Reading, query: ListQuery) => Promise<{ total: number; rows: ProducedRow<R>[] }>;
  /** How many rows match. More than one export can hold are refused. */
  size: (reading: Reading, query: ListQuery) => Promise<number>;
  /** Serves the list, and its export if it has one. */
  endpoints: (exportRoute?: ExportRoute) => Endpoint[];
}

/** Adds filters, sorting, paging and the export to a query. `complete` fills in the computed columns. */
export function listing<R extends AnyListRoute>(route: R, source: Source<R, ProducedRow<R>>): Listing<R>;
export function listing<R extends AnyListRoute, Selected>(
  route: R,
  source: Source<R, Selected>,
  complete: Completion<R, Selected>,
): Listing<R>;
export function listing<R extends AnyListRoute, Selected>(
  route: R,
  source: Source<R, Selected>,
  complete?: Completion<R, Selected>,
): Listing<R> {
  const { table } = route;
  const key = listed(table.rowKey);
  const searched = { table, newestFirst: isNewestFirst(source), pastNames: !!source.pastNames };

  const searchOf = (reading: Reading, query: ListQuery) => hooksOf(reading, 'searchRecords')[0]?.(searched, query);
  const ordering = (reading: Reading, query: ListQuery) => orderingOf(table, source, query, searchOf(reading, query));

  /** The list's own query and its filters, from `from` on. */
  async function matching(reading: Reading, query: ListQuery, filters: readonly Filter[], needed: Needed<unknown>) {
    const whole = (await source.query(reading, query as Partial<Parsed<R>>, needed as Needed<never>)).toOperationNode();
    const select = needed.columns ? narrowed(whole, needed.columns, await tableShapes(reading.db)) : whole;
    const where =
      filters.length > 0
        ? sql`where ${sql.join(
            filters.map(({ test }) => test),
            sql` and `,
          )}`
        : sql``;
    return sql`from ${new ExpressionWrapper(select)} as list ${where}`;
  }

  /** What a query needs that applies these filters and reads these columns. */
  const only = (filters: readonly Filter[], columns: readonly string[] = []): Needed =>
    source.narrow
      ? { columns: new Set([table.rowKey, ...filters.flatMap((filter) => filter.columns), ...columns]) }
      : {};

  const filtersOf = async (reading: Reading, query: ListQuery) =>
    columnFilters(
      table,
      query,
      reading,
      await chosenFromDictionary(reading, table, query),
      searchOf(reading, query)?.filters,
    );

  const completed = async (reading: Reading, rows: Selected[]) =>
    complete ? complete(rows, reading) : (rows as unknown as ProducedRow<R>[]);

  async function fetch(reading: Reading, query: ListQuery, filters: readonly Filter[], keys?: readonly unknown[]) {
    const from = await matching(reading, query, filters, { keys });
    const { rows } = await sql<Selected>`select * ${from} order by ${ordering(reading, query).clause}`.execute(
      reading.db,
    );
    return completed(reading, rows);
  }

  const fetchKeys = (reading: Reading, query: ListQuery, keys: readonly unknown[]) =>
    fetch(reading, query, [{ columns: [table.rowKey], test: sql`${key} in (${sql.join(keys)})` }], keys);

  async function count(reading: Reading, query: ListQuery, filters: readonly Filter[]) {
    const from = await matching(reading, query, filters, only(filters));
    return found((await sql<{ total: number }>`select count(*) as total ${from}`.execute(reading.db)).rows[0]).total;
  }

  async function page(reading: Reading, query: ListQuery) {
    const filters = await filtersOf(reading, query);
    if (route.reply === 'rows') {
      const rows = await fetch(reading, query, filters);
      return { total: rows.length, rows };
    }
    const { pageNum = 1, pageSize = 20 } = query;
    const { narrow } = source;
    const order = ordering(reading, query);
    // Ranking reads every match anyway.
    const countsInPage = source.countsInPage ?? (narrow && order.isRanked);
    const offset = (pageNum - 1) * pageSize;
    // Asked for more rows than match, the database would look for them through all the years before the range.
    const countsFirst = !countsInPage && rangeColumn(table.columns)?.history;
    const known = countsFirst ? await count(reading, query, filters) : undefined;
    const limit = known === undefined ? pageSize : Math.max(0, Math.min(pageSize, known - offset));

    const from = await matching(reading, query, filters, only(filters, order.columns));
    const { rows } = await sql<Selected & Record<string, unknown> & { allRows?: number }>`
      select ${narrow ? key : sql`*`}${countsInPage ? sql`, count(*) over () as "allRows"` : sql``} ${from}
      order by ${order.clause} limit ${limit} + 0 offset ${offset} + 0`.execute(reading.db);

    const isLast = rows.length < pageSize && (rows.length > 0 || offset === 0);
    const total = known ?? rows[0]?.allRows ?? (isLast ? offset + rows.length : await count(reading, query, filters));
    if (!narrow || rows.length === 0) return { total, rows: await completed(reading, rows) };
    const keys = rows.map((row) => row[table.rowKey]);
    return { total, rows: await fetchKeys(reading, query, keys) };
  }

  async function sums<Key extends string>(reading: Reading, query: ListQuery, keys: readonly Key[]) {
    const filters = await filtersOf(reading, query);
    const from = await matching(reading, query, filters, only(filters, keys));
    const summed = keys.map((field) => sql`coalesce(sum(${listed(field)}), 0) as ${sql.id(field)}`);
    return found((await sql<Record<Key, number>>`select ${sql.join(summed)} ${from}`.execute(reading.db)).rows[0]);
  }

  const size = async (reading: Reading, query: ListQuery) =>
    requireExportable(await count(reading, query, await filtersOf(reading, query)));

  const workbook = async (reading: Reading, query: ListQuery) =>
    exportRows(
      reading,
      route,
      query,
      (await fetch(reading, query, await filtersOf(reading, query))) as Record<string, unknown>[],
    );

  return {
    one: async (reading, id) => found((await fetchKeys(reading, {}, [id]))[0]),
    all: async (reading, query = {}) => fetch(reading, query, await filtersOf(reading, query)),
    sums,
    page,
    size,
    endpoints: (exportRoute) => [
      read<AnyListRoute>(route, page),
      ...(exportRoute ? [read(exportRoute, workbook, { inWorker: { size } })] : []),
    ],
  };
}
