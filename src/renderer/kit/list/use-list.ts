import { useState } from 'react';
import { maxPageSize, type AnyListRoute, type ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import { useRead } from '../../api/queries';
import { usePageLocation } from '../page-context';

export type Filters = Record<string, unknown>;

export interface Sort {
  orderByColumn: string;
  isAsc: 'asc' | 'desc';
}

export const defaultPageSize = 20;

/** The filters in a link such as `?status=1&productId=7`, as the search form's controls hold them. */
function filtersIn(search: string, { input, table }: AnyListRoute): Filters {
  const known = [...new URLSearchParams(search)].filter(([name]) => Object.hasOwn(input.shape, name));
  const isPick = (name: string) => table.columns.some((column) => column.pick?.field === name);
  return Object.fromEntries(known.map(([name, value]) => [name, isPick(name) ? Number(value) : value]));
}

interface Options {
  /** Filters that the page sets and the user does not. */
  fixed?: Filters;
  /** Loads every row at once, as a tree needs. */
  unpaged?: boolean;
  /** Instead of the list's own order. */
  firstSort?: Sort;
}

/** A list's behaviour without its markup: filters, sort, paging and the rows. */
export function useList<R extends AnyListRoute>(source: R, { fixed, unpaged, firstSort }: Options = {}) {
  const { search, key: visit } = usePageLocation();
  const [state, setState] = useState({
    visit,
    filters: filtersIn(search, source),
    sort: firstSort,
    pageNum: 1,
    pageSize: defaultPageSize,
  });
  const change = (changes: Partial<typeof state>) => setState((before) => ({ ...before, ...changes }));

  // A link sets the filters, to none if it has none. The tab bar and the menu go back to a tab without a new visit.
  if (state.visit !== visit) change({ visit, filters: filtersIn(search, source), pageNum: 1 });

  const { filters, sort, pageNum, pageSize } = state;
  const selection = { ...filters, ...fixed, ...sort };
  const paging = unpaged ? { pageSize: maxPageSize } : { pageNum, pageSize };
  const query = useRead(source, { ...selection, ...paging } as Sent<R>, { keepPrevious: true });
  const { rows = [], total = 0 } = (query.data ?? {}) as { rows?: ReceivedRow<R>[]; total?: number };

  // Deleting the last row of the last page moves back a page.
  const lastPage = Math.max(1, Math.ceil(total / pageSize));
  if (query.isSuccess && !query.isPlaceholderData && pageNum > lastPage) change({ pageNum: lastPage });

  return {
    query,
    rows,
    total,
    filters,
    sort,
    pageNum,
    pageSize,
    /** What an export of this list takes. */
    selection,
    setFilters(next: Filters) {
      change({ filters: next, pageNum: 1 });
      if (pageNum === 1 && JSON.stringify(next) === JSON.stringify(filters)) void query.refetch();
    },
    setSort: (next: Sort | undefined) => change({ sort: next, pageNum: 1 }),
    setPage: (page: number, size: number) => change({ pageNum: size === pageSize ? page : 1, pageSize: size }),
  };
}

/** How many rows a list has. It asks the list itself, so a figure and the list that it opens cannot disagree. */
export function useTotal(source: AnyListRoute, filters?: Filters, { poll }: { poll?: number } = {}) {
  const { data } = useRead(source, { ...filters, pageSize: 1 }, { quiet: true, poll });
  return (data as { total: number } | undefined)?.total;
}
