import { ExpressionWrapper, sql, type Expression, type SelectQueryNode, type SqlBool } from 'kysely';
import { rangeColumn } from '@shared/core/api/columns';
import type { ExportRoute } from '@shared/core/api/contracts';
import type { AnyListRoute, ListQuery, ProducedRow } from '@shared/core/api/list';
import type { Parsed } from '@shared/core/api/route';
import type { Reading } from '../context';
import { tableShapes } from '../db/table-shapes';
import { read, type Endpoint } from '../endpoint';
import { found } from '../refusal';
import { exportRows, requireExportable } from './export';
import { chosenFromDictionary, columnFilters, listed } from './filters';
import { columnsIn, isPlain, narrowed } from './narrow';

type Direction = 'asc' | 'desc';
type Test = Expression<SqlBool>;

/** A select that yields `Row`. */
interface Rows<Row> {
  /** Not `Promise`: TypeScript would not infer `Row` through the two nested ones of an async query. */
  execute(): PromiseLike<Row[]>;
  toOperationNode(): SelectQueryNode;
}

/** What one step of a page will read. A query may leave the rest out, and need not. */
export interface Needed<Key = number> {
  columns?: ReadonlySet<string>;
  keys?: readonly Key[];
}

interface Source<R extends AnyListRoute, Selected> {
  /** Every row that the caller may see, with the fields named as on the wire. It applies the route's own `filters`. */
  query: (
    reading: Reading,
    filters: Partial<Parsed<R>>,
    needed: Needed<never>,
  ) => Rows<Selected> | Promise<Rows<Selected>>;
  /** The order when the caller asks for none, and among equals. Its last field must be unique. */
  order: readonly (readonly [keyof ProducedRow<R> & string, Direction])[];
  /** The query adds rows up, but only for `needed.keys` when it is given them. */
  takesKeys?: boolean;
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

const fromList = (query: SelectQueryNode, tests: readonly Test[]) =>
  sql`from ${new ExpressionWrapper(query)} as list ${tests.length > 0 ? sql`where ${sql.join(tests, sql` and `)}` : sql``}`;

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

  function ordering({ orderByColumn, isAsc }: ListQuery) {
    const usual = source.order.map(([field, direction]) => sql`${listed(field)} ${sql.raw(direction)}`);
    if (!orderByColumn) return sql.join(usual);
    const descending = isAsc?.startsWith('desc');
    // The two databases put nulls at opposite ends unless told.
    const asked = sql`${listed(orderByColumn)} ${descending ? sql`desc nulls last` : sql`asc nulls first`}`;
    // A list that shows its newest first grows for years. With equals in the same direction, an index serves either way.
    const isHistory = source.order.at(-1)?.[1] === 'desc';
    return sql.join([asked, ...(isHistory ? [sql`${key} ${descending ? sql`desc` : sql`asc`}`] : usual)]);
  }

  const queryOf = async (reading: Reading, query: ListQuery, needed: Needed<unknown> = {}) =>
    (await source.query(reading, query as Partial<Parsed<R>>, needed as Needed<never>)).toOperationNode();

  /** The query, cut down to the key and to the columns that `parts` read. */
  async function queryFor(reading: Reading, query: ListQuery, parts: readonly Expression<unknown>[]) {
    const columns = columnsIn([key, ...parts]);
    return narrowed(await queryOf(reading, query, { columns }), columns, await tableShapes(reading.db));
  }

  const completed = async (reading: Reading, rows: Selected[]) =>
    complete ? complete(rows, reading) : (rows as unknown as ProducedRow<R>[]);

  async function fetch(reading: Reading, query: ListQuery, tests: readonly Test[], keys?: readonly unknown[]) {
    const from = fromList(await queryOf(reading, query, { keys }), tests);
    const { rows } = await sql<Selected>`select * ${from} order by ${ordering(query)}`.execute(reading.db);
    return completed(reading, rows);
  }

  const fetchKeys = (reading: Reading, query: ListQuery, keys: readonly unknown[]) =>
    fetch(reading, query, [sql<SqlBool>`${key} in (${sql.join(keys)})`], keys);

  const testsOf = async (reading: Reading, query: ListQuery) =>
    columnFilters(table, query, reading, await chosenFromDictionary(reading, table, query));

  async function count({ db }: Reading, matching: SelectQueryNode, tests: readonly Test[]) {
    const { rows } = await sql<{ total: number }>`select count(*) as total ${fromList(matching, tests)}`.execute(db);
    return found(rows[0]).total;
  }

  /** Where it can, this finds the page's keys first, so that only their rows are worked out in full. */
  async function page(reading: Reading, query: ListQuery) {
    const tests = await testsOf(reading, query);
    if (route.reply === 'rows') {
      const rows = await fetch(reading, query, tests);
      return { total: rows.length, rows };
    }
    const { pageNum = 1, pageSize = 20 } = query;
    const [order, offset] = [ordering(query), (pageNum - 1) * pageSize];
    const [whole, matching] = [await queryOf(reading, query), await queryFor(reading, query, tests)];
    const keysFirst = source.takesKeys ?? isPlain(whole);
    // Rows that have to be added up before they can be counted are counted in the same pass.
    const counted = isPlain(matching) ? sql`` : sql`, count(*) over () as "allRows"`;
    const from = fromList(keysFirst ? await queryFor(reading, query, [...tests, order]) : whole, tests);
    // Asked for more rows than match, the database would look for them through all the years before the range.
    const countsFirst = isPlain(matching) && rangeColumn(table.columns)?.history;
    const known = countsFirst ? await count(reading, matching, tests) : undefined;
    const limit = known === undefined ? pageSize : Math.max(0, Math.min(pageSize, known - offset));
    const { rows } = await sql<Selected & Record<string, unknown> & { allRows?: number }>`
      select ${keysFirst ? key : sql`*`}${counted} ${from} order by ${order} limit ${limit} + 0 offset ${offset} + 0`.execute(
      reading.db,
    );

    const isLast = rows.length < pageSize && (rows.length > 0 || offset === 0);
    const total = known ?? rows[0]?.allRows ?? (isLast ? offset + rows.length : await count(reading, matching, tests));
    if (!keysFirst || rows.length === 0) return { total, rows: await completed(reading, rows) };
    return {
      total,
      rows: await fetchKeys(
        reading,
        query,
        rows.map((row) => row[table.rowKey]),
      ),
    };
  }

  async function sums<Key extends string>(reading: Reading, query: ListQuery, keys: readonly Key[]) {
    const tests = await testsOf(reading, query);
    const from = fromList(await queryFor(reading, query, [...tests, ...keys.map(listed)]), tests);
    const summed = keys.map((field) => sql`coalesce(sum(${listed(field)}), 0) as ${sql.id(field)}`);
    return found((await sql<Record<Key, number>>`select ${sql.join(summed)} ${from}`.execute(reading.db)).rows[0]);
  }

  async function size(reading: Reading, query: ListQuery) {
    const tests = await testsOf(reading, query);
    return requireExportable(await count(reading, await queryFor(reading, query, tests), tests));
  }

  const workbook = async (reading: Reading, query: ListQuery) =>
    exportRows(
      reading,
      route,
      (await fetch(reading, query, await testsOf(reading, query))) as Record<string, unknown>[],
    );

  return {
    one: async (reading, id) => found((await fetchKeys(reading, {}, [id]))[0]),
    all: (reading, query = {}) => fetch(reading, query, columnFilters(table, query, reading)),
    sums,
    page,
    size,
    endpoints: (exportRoute) => [
      read<AnyListRoute>(route, page),
      ...(exportRoute ? [read(exportRoute, workbook, { inWorker: { size } })] : []),
    ],
  };
}
