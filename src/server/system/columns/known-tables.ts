import { tableIdOf, type AnyListRoute } from '@shared/core/api/list';
import type { Route } from '@shared/core/api/route';
import { can, requirePermission, type Actor } from '@server/core/auth/actor';
import { Refusal } from '@server/core/refusal';

export interface KnownTable extends Pick<AnyListRoute, 'area' | 'table' | 'permission'> {
  id: number;
  /** Usually one. Lists that share a name share their choices. */
  routes: readonly AnyListRoute[];
}

/** Every list among the routes is a table. */
export function tablesAmong(routes: readonly Route[]): KnownTable[] {
  const lists = routes.filter((route): route is AnyListRoute => 'table' in route);
  const tables = new Map<number, KnownTable>();
  for (const route of lists) {
    const { area, table, permission } = route;
    const id = tableIdOf(table);
    const known = tables.get(id) ?? { id, area, table, permission, routes: [] };
    if (known.table.name !== table.name) throw new Error(`${table.name} and ${known.table.name} have the same id`);
    tables.set(id, { ...known, routes: [...known.routes, route] });
  }
  return [...tables.values()];
}

export function findTable(tables: readonly KnownTable[], idOrName: number | string): KnownTable {
  const known = tables.find(({ id, table }) => id === idOrName || table.name === idOrName);
  if (!known) throw new Refusal('table.error.noSuchTable', { table: idOrName }, { code: 404 });
  return known;
}

export const mayList = (actor: Actor, { routes }: KnownTable) => routes.some((route) => can(actor, route.permission));

/** A table's columns are known to those who list it, and to those who look after the definitions. */
export function requireReadable(actor: Actor, known: KnownTable) {
  if (!mayList(actor, known) && !can(actor, ['tool:gen:list', 'tool:gen:edit']))
    requirePermission(actor, known.permission);
}

/** Refuses a column that the table does not have, or that is sent twice. */
export function requireColumns({ table }: KnownTable, sent: readonly { key: string }[]) {
  for (const [index, { key }] of sent.entries()) {
    const details = { field: `columns.${index}.key` };
    if (!table.columns.some((column) => column.key === key))
      throw new Refusal('table.error.noSuchColumn', { column: key }, details);
    if (sent.findIndex((other) => other.key === key) < index)
      throw new Refusal('table.error.repeatedColumn', { column: key }, details);
  }
}
