import { sql, type AliasableExpression, type Expression, type SqlBool } from 'kysely';
import type { ExportRoute } from '@shared/api/contracts';
import type { AnyListRoute, ListQuery, ProducedRow } from '@shared/api/list';
import type { Parsed } from '@shared/api/route';
import type { Reading } from '../context';
import { read, type Endpoint } from '../http/endpoint';
import { found } from '../refusal';
import { exportRows, requireExportable } from './export';
import { chosenFromDictionary, columnFilters, listed } from './filters';

type Direction = 'asc' | 'desc';

/** A select that yields `Row`. */
interface Rows<Row> extends Pick<AliasableExpression<unknown>, 'as'> {
  execute(): Promise<Row[]>;
}

interface Source<R extends AnyListRoute, Selected> {
  /** Every row that the caller may see, with the fields named as on the wire. It applies the route's own `filters`. */
  query: (reading: Reading, filters: Partial<Parsed<R>>) => Rows<Selected> | Promise<Rows<Selected>>;
  /** The order when the caller asks for none, and among equals. Its last field must be unique. */
  order: readonly (readonly [keyof ProducedRow<R> & string, Direction])[];
}

type Completion<R extends AnyListRoute, Selected> = (rows: Selected[], reading: Reading) => Promise<ProducedRow<R>[]>;

export interface Listing<R extends AnyListRoute> {
  /** One row by its key. One outside the caller's scope is not found. */
  one: (reading: Reading, id: number) => Promise<ProducedRow<R>>;
  /** Every row that matches, unpaged. */
  all: (reading: Reading, query?: Partial<Parsed<R>>) => Promise<ProducedRow<R>[]>;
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

  function ordering({ orderByColumn, isAsc }: ListQuery) {
    const usual = source.order.map(([key, direction]) => sql`${listed(key)} ${sql.raw(direction)}`);
    if (!orderByColumn) return sql.join(usual);
    // The two databases put nulls at opposite ends unless told.
    const direction = isAsc?.startsWith('desc') ? sql`desc nulls last` : sql`asc nulls first`;
    return sql.join([sql`${listed(orderByColumn)} ${direction}`, ...usual]);
  }

  async function matching(
    reading: Reading,
    query: ListQuery,
    tests: Expression<SqlBool>[] = columnFilters(table, query, reading),
  ) {
    const rows = (await source.query(reading, query as Partial<Parsed<R>>)).as('list');
    const from = sql`from ${rows} ${tests.length > 0 ? sql`where ${sql.join(tests, sql` and `)}` : sql``}`;
    return {
      count: async () =>
        (await sql<{ total: number }>`select count(*) as total ${from}`.execute(reading.db)).rows[0]?.total ?? 0,
      async fetch(window = sql``) {
        const selected = await sql<Selected>`select * ${from} order by ${ordering(query)} ${window}`.execute(
          reading.db,
        );
        return complete ? complete(selected.rows, reading) : (selected.rows as unknown as ProducedRow<R>[]);
      },
    };
  }

  const searched = async (reading: Reading, query: ListQuery) =>
    matching(reading, query, columnFilters(table, query, reading, await chosenFromDictionary(reading, table, query)));

  async function page(reading: Reading, query: ListQuery) {
    const { pageNum = 1, pageSize = 20 } = query;
    const { count, fetch } = await searched(reading, query);
    const window = route.reply === 'rows' ? sql`` : sql`limit ${pageSize} offset ${(pageNum - 1) * pageSize}`;
    return { total: await count(), rows: await fetch(window) };
  }

  const size = async (reading: Reading, query: ListQuery) =>
    requireExportable(await (await searched(reading, query)).count());
  const workbook = async (reading: Reading, query: ListQuery) =>
    exportRows(reading, route, (await (await searched(reading, query)).fetch()) as Record<string, unknown>[]);

  return {
    one: async (reading, id) =>
      found((await (await matching(reading, {}, [sql<SqlBool>`${listed(table.rowKey)} = ${id}`])).fetch())[0]),
    all: async (reading, query = {}) => (await matching(reading, query)).fetch(),
    page,
    size,
    endpoints: (exportRoute) => [
      read<AnyListRoute>(route, page),
      ...(exportRoute ? [read(exportRoute, workbook, { apart: { size } })] : []),
    ],
  };
}
