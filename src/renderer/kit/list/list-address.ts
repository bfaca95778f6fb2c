// How a list's filters and sort are written in an address. Each goes by the name that the list's route gives it.
import type { Dayjs } from 'dayjs';
import { boundsOf, rangeColumn } from '@shared/core/api/columns';
import { defaultRules } from '@shared/core/api/factory-rules';
import type { AnyListRoute } from '@shared/core/api/list';
import { dateFormat } from '@shared/core/time';
import { currentBackend } from '../../state/backend';
import { translate } from '../../state/i18n';
import type { Changes } from '../address';
import { isUsableRange, rangeIn } from '../inputs/day-ranges';

export type Filters = Record<string, unknown>;

export interface Sort {
  orderByColumn: string;
  isAsc: 'asc' | 'desc';
}

const notFilters = ['pageNum', 'pageSize', 'orderByColumn', 'isAsc'];
const flags = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

const filterNames = ({ input }: AnyListRoute) => Object.keys(input.shape).filter((name) => !notFilters.includes(name));
const isSecret = ({ table }: AnyListRoute, name: string) =>
  table.columns.some(({ key, secret }) => secret && key === name);
/** The backend decides, since another one has longer ids. */
const accepts = (source: AnyListRoute, name: string, value: unknown) =>
  currentBackend().check(source, { [name]: value }, defaultRules, translate).ok;

/** A parameter as its control holds it. Undefined if the list would refuse it. */
function valueOf(source: AnyListRoute, name: string, text: string) {
  const { columns, ownFilters } = source.table;
  const choices = columns.find(({ key }) => key === name)?.choices;
  if (choices && !ownFilters.includes(name) && !choices.values.includes(text)) return undefined;
  if (accepts(source, name, text) || accepts(source, name, text.split(','))) return text;
  if (/^-?\d+(\.\d+)?$/.test(text) && accepts(source, name, Number(text))) {
    const picked = name.endsWith('Id') || columns.some(({ pick }) => pick?.field === name);
    return picked ? Number(text) : text;
  }
  return flags.has(text) && accepts(source, name, flags.get(text)) ? String(flags.get(text)) : undefined;
}

/** The ends of ranges that run backwards, or are longer than the list allows. */
function unusableEnds({ table }: AnyListRoute, filters: Filters, today: Dayjs) {
  const bounds = table.columns.filter(({ between }) => between).map(({ key }) => boundsOf(key));
  const backwards = bounds.filter(([least, most]) => Number(filters[least]) > Number(filters[most])).flat();
  const openEnd = rangeColumn(table.columns)?.history ? today.format(dateFormat) : undefined;
  const { beginTime, endTime = openEnd } = filters as { beginTime?: string; endTime?: string };
  const usable = !beginTime || !endTime || isUsableRange(beginTime.slice(0, 10), endTime.slice(0, 10));
  return usable ? backwards : [...backwards, 'beginTime', 'endTime'];
}

/** The filters in an address such as `?status=1&productId=7&dates=thisMonth`, without those that are of no use. */
export function filtersIn(params: URLSearchParams, source: AnyListRoute, today: Dayjs): Filters {
  const given = filterNames(source).flatMap((name) => {
    const text = params.get(name)?.trim();
    const value = text && !isSecret(source, name) ? valueOf(source, name, text) : undefined;
    return value === undefined ? [] : [[name, value] as const];
  });
  const unusable = unusableEnds(source, Object.fromEntries(given), today);
  const [beginTime, endTime, dates] = ('beginTime' in source.input.shape && rangeIn(params, today)) || [];
  return {
    ...Object.fromEntries(given.filter(([name]) => !unusable.includes(name))),
    ...(dates && { beginTime, endTime, dates }),
  };
}

/** Sets these filters, and removes the list's others. A ready period stands in place of its days. */
export function filterChanges(filters: Filters, source: AnyListRoute): Changes {
  const written = (name: string) => !(filters.dates && ['beginTime', 'endTime'].includes(name));
  const names = [...filterNames(source), 'dates'];
  return Object.fromEntries(names.map((name) => [name, written(name) ? filters[name] : undefined])) as Changes;
}

export function sortIn(params: URLSearchParams, source: AnyListRoute): Sort | undefined {
  const orderByColumn = params.get('orderByColumn');
  if (!orderByColumn || !accepts(source, 'orderByColumn', orderByColumn)) return undefined;
  return { orderByColumn, isAsc: params.get('isAsc')?.startsWith('desc') ? 'desc' : 'asc' };
}
