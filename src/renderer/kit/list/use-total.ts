import type { AnyListRoute } from '@shared/core/api/list';
import { useRead } from '../../api/queries';
import type { Filters } from './use-list';

/** How many rows a list has. It asks the list itself, so a figure and the list that it opens cannot disagree. */
export function useTotal(source: AnyListRoute, filters?: Filters, { poll }: { poll?: number } = {}) {
  const { data } = useRead(source, { ...filters, pageSize: 1 }, { quiet: true, poll });
  return (data as { total: number } | undefined)?.total;
}
