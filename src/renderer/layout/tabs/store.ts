import { useCallback, useLayoutEffect, useRef } from 'react';
import { useNavigate, type Location } from 'react-router-dom';
import { create } from 'zustand';
import { onSittingEnd } from '../../state/session';
import { entryPathOf, pageAt, type RouteTable } from '../routes';

/** A page that has been visited, one to a path. The views of one entry share a place in the bar. */
export interface Tab {
  path: string;
  /** As its page sees it, also while another tab shows. */
  location: Location;
  /** Tells apart the tabs of a page that shows one record. */
  name?: string;
  /** A new one mounts the page afresh. */
  instance: number;
  /** The page's forms that hold unsaved input. */
  unsaved: Set<symbol>;
}

export const useTabs = create<{ tabs: readonly Tab[] }>(() => ({ tabs: [] }));

// Nothing that one user left open is there for the next.
onSittingEnd(() => useTabs.setState({ tabs: [] }));

/** The history state of a navigation that goes back to a tab as it was left. */
const resuming = { resume: true };

export const hrefOf = ({ pathname, search, hash }: Location) => pathname + search + hash;
export const tabAt = (path: string) => useTabs.getState().tabs.find((tab) => tab.path === path);

/** The paths that have shown, the latest last. */
const shown = new Set<string>();

let lastInstance = 0;
const fresh = () => ({ instance: (lastInstance += 1), unsaved: new Set<symbol>() });

function change(path: string, changes: Partial<Tab>) {
  useTabs.setState(({ tabs }) => ({ tabs: tabs.map((tab) => (tab.path === path ? { ...tab, ...changes } : tab)) }));
}

export function visit(location: Location) {
  const path = location.pathname;
  shown.delete(path);
  shown.add(path);
  const tab = tabAt(path);
  // Back may reach an entry that resumed the tab when it had other filters.
  const resumes = tab && (location.state as typeof resuming | null)?.resume && tab.location.search === location.search;
  if (!tab) useTabs.setState(({ tabs }) => ({ tabs: [...tabs, { path, location, ...fresh() }] }));
  else if (!resumes) change(path, { location });
}

export function setTabSearch(path: string, search: string) {
  const tab = tabAt(path);
  if (tab) change(path, { location: { ...tab.location, search } });
}

export const nameTab = (path: string, name: string) => change(path, { name });

export const resetTab = (path: string) => change(path, fresh());

export const dropTabs = (paths: readonly string[]) =>
  useTabs.setState(({ tabs }) => ({ tabs: tabs.filter((tab) => !paths.includes(tab.path)) }));

/** The paths of the pages behind an entry of the sidebar or the bar. */
export const viewsOf = (routes: RouteTable, path: string) =>
  pageAt(routes, path)?.entry?.views.map((view) => view.path) ?? [path];

/** Of an entry's open views, the one that showed last. */
export function lastViewOf(routes: RouteTable, path: string) {
  const views = viewsOf(routes, path);
  return [...shown].findLast((view) => views.includes(view) && tabAt(view)) ?? path;
}

/** What the bar shows: the pinned entries, visited or not, and then the others in the order of their first visit. */
export function barEntries(routes: RouteTable, tabs: readonly Tab[]) {
  const pinned = routes.pages
    .filter(({ affix, path }) => affix && !path.includes(':'))
    .map(({ path }) => entryPathOf(routes, path));
  return [...new Set([...pinned, ...tabs.map(({ path }) => entryPathOf(routes, path))])].flatMap((path) => {
    const page = pageAt(routes, path);
    const name = tabs.find((tab) => tab.path === path)?.name;
    return page ? [{ path, title: page.entry?.title ?? name ?? page.title, pinned: pinned.includes(path) }] : [];
  });
}

/** The titles of the pages that hold unsaved input, as one text. Empty if there are none. */
export const unsavedTitles = (routes: RouteTable, among?: readonly string[]) =>
  useTabs
    .getState()
    .tabs.filter(({ path, unsaved }) => (among?.includes(path) ?? true) && unsaved.size > 0)
    .flatMap(({ path, name }) => name ?? pageAt(routes, path)?.title ?? [])
    .join(', ');

/** Goes to a page's tab as it was left, or opens one. An external link opens in a new window. */
export function useOpenPage(routes: RouteTable): (path: string) => void {
  // The router makes a new function at every address, which would render the whole menu again.
  const navigate = useNavigate();
  const latest = useRef(navigate);
  useLayoutEffect(() => void (latest.current = navigate));

  return useCallback(
    (path) => {
      if (!path.startsWith('/')) return void window.open(path, '_blank', 'noopener');
      const tab = tabAt(path);
      void (tab
        ? latest.current(hrefOf(tab.location), { state: resuming })
        : latest.current(path + (pageAt(routes, path)?.search ?? '')));
    },
    [routes],
  );
}

/** Goes to the view that an entry showed last, or to its first. */
export function useOpenEntry(routes: RouteTable): (path: string) => void {
  const openPage = useOpenPage(routes);
  return useCallback((path) => openPage(lastViewOf(routes, path)), [openPage, routes]);
}
