import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { anyText, byId, nothing, rowId, rule, text } from '../core/api/values';

export const savedViewLimits = { name: 30, search: 2000, perPage: 12, perUser: 200 };

const name = text(savedViewLimits.name);
/** A path inside the console. */
const page = text(200).refine((path) => /^\/(?![/\\])[^?#\s]*$/.test(path), rule('input.invalid'));
/** The parameters of the page's address, without the question mark. */
const search = anyText(savedViewLimits.search);

const savedView = z.object({ id: rowId, page: z.string(), name: z.string(), search: z.string() });
export type SavedView = z.infer<typeof savedView>;

const { route } = contractsOf('savedView');
const own = { path: '/system/savedView', permission: 'signedIn', scope: 'factory', internal: true } as const;
const change = { ...own, anyClock: true, output: z.void() } as const;

/** A page's filters, view and sort under a name. Each user has only their own. */
export const savedViews = {
  /** Those of every page, the oldest first. */
  list: route({ ...own, method: 'GET', watches: ['savedView'], input: nothing, output: z.array(savedView) }),
  add: route({ ...change, method: 'POST', input: z.object({ page, name, search }) }),
  rename: route({ ...change, method: 'PUT', path: `${own.path}/name`, input: byId.extend({ name }) }),
  replace: route({ ...change, method: 'PUT', path: `${own.path}/search`, input: byId.extend({ search }) }),
  remove: route({ ...change, method: 'DELETE', path: `${own.path}/:id`, input: byId }),
};
