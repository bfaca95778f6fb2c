import { useMemo, useState } from 'react';
import { maxPageSize, type AnyListRoute, type ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import { useRead } from '../../api/queries';
import { useAddress, withChanges, type Address } from '../address';
import { useToday } from '../inputs/DateRange';
import { usePageLocation } from '../page-context';
import { filterChanges, filtersIn, sortIn, type Filters, type Sort } from './list-address';

export type { Filters, Sort };

export const defaultPageSize = 20;

/**
 * The filters in the address, and the typed ones that stay out of it until a link leads here again: a secret, or a
 * value that the server will refuse with its reason.
 */
function useFilters(source: AnyListRoute, { params, change }: Address) {
  const today = useToday();
  const visit = usePageLocation().key;
  const [apart, setApart] = useState<{ visit: string; filters: Filters }>();

  // The search form loses what is half typed when it is given another object, so a new sort must not make one.
  const addressed = JSON.stringify(filtersIn(params, source, today));
  const filters = useMemo<Filters>(
    () => ({ ...(JSON.parse(addressed) as Filters), ...(apart?.visit === visit && apart.filters) }),
    [addressed, apart, visit],
  );

  /** Says whether they differ from those before. */
  function setFilters(next: Filters) {
    const usable = filtersIn(withChanges('', filterChanges(next, source)), source, today);
    const others = Object.fromEntries(Object.entries(next).filter(([name]) => !(name in usable)));
    setApart({ visit, filters: others });
    change(filterChanges(usable, source));
    return JSON.stringify({ ...usable, ...others }) !== JSON.stringify(filters);
  }
  return [filters, setFilters] as const;
}

interface Options {
  /** Filters that the page sets and the user does not. */
  fixed?: Filters;
  /** Loads every row at once, as a tree needs. */
  unpaged?: boolean;
  /** Instead of the list's own order. */
  firstSort?: Sort;
  /** It is a part of a page about something else, and leaves the address alone. One in a dialog or drawer always does. */
  embedded?: boolean;
}

/** A list's behaviour without its markup: filters, sort, paging and the rows. */
export function useList<R extends AnyListRoute>(source: R, { fixed, unpaged, firstSort, embedded }: Options = {}) {
  const address = useAddress({ embedded });
  const [filters, setFilters] = useFilters(source, address);
  const sort = sortIn(address.params, source) ?? firstSort;
  const { dates: _preset, ...asked } = filters;
  const selection: Filters = { ...asked, ...fixed, ...sort };

  // Other filters or another sort start at the first page. Coming Back to the same ones finds the page that was left.
  const of = JSON.stringify(selection);
  const [place, setPlace] = useState({ of, pageNum: 1, pageSize: defaultPageSize });
  if (place.of !== of) setPlace({ ...place, of, pageNum: 1 });
  const { pageNum, pageSize } = place;
  const paging = unpaged ? { pageSize: maxPageSize } : { pageNum, pageSize };
  const query = useRead(source, { ...selection, ...paging } as Sent<R>, { keepPrevious: true });
  const { rows = [], total = 0 } = (query.data ?? {}) as { rows?: ReceivedRow<R>[]; total?: number };

  // Deleting the last row of the last page moves back a page.
  const lastPage = Math.max(1, Math.ceil(total / pageSize));
  if (place.of === of && query.isSuccess && !query.isPlaceholderData && pageNum > lastPage)
    setPlace({ of, pageSize, pageNum: lastPage });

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
      if (setFilters(next)) return;
      if (pageNum === 1) void query.refetch();
      else setPlace({ of, pageSize, pageNum: 1 });
    },
    setSort: (next: Sort | undefined) =>
      address.change({ orderByColumn: next?.orderByColumn, isAsc: next?.isAsc }, { replace: true }),
    setPage: (page: number, size: number) => setPlace({ of, pageNum: size === pageSize ? page : 1, pageSize: size }),
  };
}

/** How many rows a list has. It asks the list itself, so a figure and the list that it opens cannot disagree. */
export function useTotal(source: AnyListRoute, filters?: Filters, { poll }: { poll?: number } = {}) {
  const { data } = useRead(source, { ...filters, pageSize: 1 }, { quiet: true, poll });
  return (data as { total: number } | undefined)?.total;
}
