import type { RouteTable } from '../routes';
import { barEntries, tabAt, useTabs } from './store';

/** The titles of the tabs that hold unsaved input, as one text. Empty if there are none. */
export const unsavedTitles = (routes: RouteTable, among?: readonly string[]) =>
  barEntries(routes, useTabs.getState().tabs)
    .filter(({ path }) => (among?.includes(path) ?? true) && tabAt(path)?.unsaved.size)
    .map(({ title }) => title)
    .join(', ');
