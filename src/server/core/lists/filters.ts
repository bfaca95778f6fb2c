import { sql, type Expression, type SqlBool } from 'kysely';
import { boundsOf, isFilterable, rangeColumn, type Column } from '@shared/core/api/columns';
import type { ListQuery, Table } from '@shared/core/api/list';
import { formatDate, instantOf, maxRangeMonths, wallClock } from '@shared/core/time';
import type { RequestContext, Reading } from '../context';
import { matchesWords } from '../db/text-search';
import { Refusal } from '../refusal';
import { columnSettings } from './column-settings';

export const listed = (key: string) => sql.ref(`list.${key}`);

/** A condition on some of a list's columns. */
export interface Filter {
  columns: readonly string[];
  test: Expression<SqlBool>;
}

/** The range asked for, as `[begin, end)`. For history, a missing end is filled in so that it spans six months. */
export function checkedRange(
  history: boolean,
  query: { beginTime?: unknown; endTime?: unknown },
  { now, settings }: RequestContext,
) {
  const { timeZone } = settings;
  let { beginTime: begin, endTime: end } = query as { beginTime?: number; endTime?: number };
  if (begin !== undefined && end !== undefined && end <= begin)
    throw new Refusal('common.error.rangeBackwards', {}, { field: 'endTime' });
  if (!history) return { begin, end };

  const earliestFor = (last: number) =>
    instantOf(wallClock(last, timeZone).startOf('day').subtract(maxRangeMonths, 'month'), timeZone);
  const earliest = earliestFor(end === undefined ? now : end - 1);
  begin ??= earliest;
  if (begin < earliest)
    throw new Refusal('common.error.rangeTooLong', { months: maxRangeMonths }, { field: 'beginTime' });
  return { begin, end };
}

function rangeTests(column: Column, query: ListQuery, context: RequestContext) {
  const { beginTime, endTime } = query;
  const limited = !!column.history || (beginTime !== undefined && endTime !== undefined);
  const { begin, end } = checkedRange(limited, { beginTime, endTime }, context);
  const stored = (instant: number) =>
    column.kind === 'date' ? formatDate(instant, context.settings.timeZone) : instant;
  return [
    ...(begin === undefined ? [] : [sql<SqlBool>`${listed(column.key)} >= ${stored(begin)}`]),
    ...(end === undefined ? [] : [sql<SqlBool>`${listed(column.key)} <= ${stored(end - 1)}`]),
  ];
}

function betweenTests(key: string, query: ListQuery) {
  const [least, most] = boundsOf(key).map((name) => query[name] as number | undefined);
  if (least !== undefined && most !== undefined && most < least)
    throw new Refusal('common.error.boundsBackwards', { least, most }, { field: boundsOf(key)[1] });
  // Without the cast, PostgreSQL refuses a fraction beside a column of whole numbers.
  return Object.entries({ '=': query[key], '>=': least, '<=': most })
    .filter(([, value]) => value !== undefined)
    .map(([operator, value]) => sql<SqlBool>`${listed(key)} ${sql.raw(operator)} cast(${value} as double precision)`);
}

/** The text filters that were chosen from a dictionary. The code "1" must not find "10". */
export async function chosenFromDictionary(reading: Reading, { name, columns }: Table, query: ListQuery) {
  const asked = columns.filter(({ key, kind }) => kind === 'text' && query[key]).map(({ key }) => key);
  if (asked.length === 0) return [];
  const { choices, dictionaries } = await columnSettings(reading, name);
  return (choices.definition ?? [])
    .filter(({ key }) => asked.includes(key))
    .filter(({ key, dictType = '' }) => dictionaries.get(dictType)?.some(({ value }) => value === query[key]))
    .map(({ key }) => key);
}

/**
 * The conditions that follow from a list's columns: text holds the words unless `exact`, the rest equals, and the range.
 * Text is searched by `searches` where that has its name.
 */
export function columnFilters(
  { columns, ownFilters }: Table,
  query: ListQuery,
  context: RequestContext,
  exact: readonly string[] = [],
  searches: Record<string, Filter> = {},
): Filter[] {
  const filters = Object.entries(searches).flatMap(([name, filter]) => (exact.includes(name) ? [] : filter));
  const asked = (name: string) => query[name] !== undefined && query[name] !== '' && !ownFilters.includes(name);
  const equals = (name: string) => sql<SqlBool>`${listed(name)} = ${query[name]}`;

  for (const column of columns) {
    const { key, pick } = column;
    if (pick && asked(pick.field)) filters.push({ columns: [pick.field], test: equals(pick.field) });
    if (column.between) {
      filters.push(...betweenTests(key, query).map((test) => ({ columns: [key], test })));
      continue;
    }
    if (!isFilterable(column) || !asked(key)) continue;
    const isSearch = column.kind === 'text' && !exact.includes(key);
    if (isSearch && key in searches) continue;
    filters.push({ columns: [key], test: isSearch ? matchesWords([listed(key)], query[key] as string) : equals(key) });
  }
  const range = rangeColumn(columns);
  if (!range || ownFilters.includes('beginTime')) return filters;
  return [...filters, ...rangeTests(range, query, context).map((test) => ({ columns: [range.key], test }))];
}
