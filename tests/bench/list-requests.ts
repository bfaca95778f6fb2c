import { isRange, isSortable } from '@shared/core/api/columns';
import { optionsQuery } from '@shared/core/api/options';
import { endpoints } from '@server/app/modules';
import type { Client } from '../support/client';

const routes = endpoints.map(({ route }) => route);
export const listsAndPickers = routes.filter((route) => 'table' in route || route.input === optionsQuery);

/** What a list cannot be opened without, or always is opened with. */
const context = {
  '/cutter-tool/count/line/list': { countId: 1 },
  '/system/role/authUser/allocatedList': { roleId: 1 },
  '/system/role/authUser/unallocatedList': { roleId: 1 },
};

export const daysBefore = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** The first page; each filter of the search form, with a value that the list has; and each column that shows, sorted. */
export async function requestsFor(client: Client, route): Promise<object[]> {
  const base = context[route.path] ?? {};
  const first = await client.call(route, base);
  if (!route.table)
    return [{}, { keyword: '1' }, { keyword: first.at(-1)?.label ?? 'x' }, { keyword: 'no such thing' }];

  const { columns } = route.table;
  const filters = columns
    .filter(({ search }) => search)
    .map((column) => {
      if (isRange(column)) return { beginTime: daysBefore(30), endTime: daysBefore(0) };
      const field = column.pick?.field ?? column.key;
      const usual = { text: column.pick ? 1 : 'x', flag: true, choice: column.choices?.values[0] }[column.kind] ?? 1;
      return { [field]: first.rows.findLast((row) => row[field] != null && row[field] !== '')?.[field] ?? usual };
    });
  const sorts = columns
    .filter((column) => isSortable(column) && !column.hidden)
    .map(({ key }, index) => ({ orderByColumn: key, isAsc: index % 2 ? 'asc' : 'desc' }));
  return [{}, ...filters, ...sorts].map((request) => ({ ...base, ...request }));
}
