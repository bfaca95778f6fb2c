import type { ExportRoute } from '@shared/core/api/contracts';
import type { AnyListRoute } from '@shared/core/api/list';
import type { Parsed, Route } from '@shared/core/api/route';
import type { Work } from '../context';
import { read, write, type Endpoint } from '../endpoint';
import type { Listing } from './listing';

interface ResourceRoutes {
  list: AnyListRoute;
  export: ExportRoute;
  get: Route;
  add: Route;
  edit: Route;
  remove: Route;
}

interface Actions<Routes extends ResourceRoutes> {
  /** Resolves to the new row's id. */
  add: (work: Work, form: Parsed<Routes['add']>) => Promise<number>;
  edit: (work: Work, form: Parsed<Routes['edit']>) => Promise<void>;
  remove: (work: Work, id: number) => Promise<void>;
}

/** Serves the six routes of a plain resource. Saving answers with the row as the list shows it. */
export function serveResource<Routes extends ResourceRoutes>(
  routes: Routes,
  rows: Listing<Routes['list']>,
  actions: Actions<Routes>,
): Endpoint[] {
  const { rowKey } = routes.list.table;
  return [
    ...rows.endpoints(routes.export),
    read<Route>(routes.get, (reading, { id }) => rows.one(reading, id as number)),
    write<Route>(routes.add, async (work, form) =>
      rows.one(work, await actions.add(work, form as Parsed<Routes['add']>)),
    ),
    write<Route>(routes.edit, async (work, form) => {
      await actions.edit(work, form as Parsed<Routes['edit']>);
      return rows.one(work, form[rowKey] as number);
    }),
    write<Route>(routes.remove, async (work, { ids }) => {
      for (const id of [...new Set(ids as number[])].sort((a, b) => a - b)) await actions.remove(work, id);
    }),
  ];
}
