import type { ComponentType } from 'react';
import { matchPath } from 'react-router-dom';

/** An entry of the sidebar. */
export interface NavItem {
  path: string;
  title: string;
  icon: string;
  external?: boolean;
  children?: NavItem[];
}

/** Pages that share an entry of the sidebar and a tab. The entry goes by the path of the first. */
export interface Entry {
  path: string;
  title: string;
  views: readonly { path: string; title: string }[];
}

/** A page or a link that the search offers. */
export interface Destination {
  path: string;
  title: string;
  /** The titles of its group and its entry. */
  trail: readonly string[];
  /** Other titles that people know it by. */
  aliases: readonly string[];
  external?: boolean;
}

export interface PageRoute {
  /** May hold `:name` parts. */
  path: string;
  title: string;
  /** The titles of the directories above it. */
  trail: readonly string[];
  /** Set if the user has other views beside it. */
  entry?: Entry;
  /** Its tab is always open. */
  affix: boolean;
  /** Its state is dropped when another tab shows. */
  noCache: boolean;
  /** The query that the menu opens it with. */
  search?: string;
  /** Set on a static route. A page from the menu is there because the server has granted it. */
  permission?: string;
  /** Its `:name` parts match digits only. */
  numeric?: boolean;
  Page: ComponentType & { preload?: () => Promise<unknown> };
}

export interface RouteTable {
  navigation: NavItem[];
  pages: PageRoute[];
  destinations: Destination[];
  /** Where `/` and the logo lead. */
  home: string;
  /** Where signing in leads. */
  start: string;
  /** The addresses of the built-in pages, whether or not the user has them. */
  builtInPaths: readonly string[];
  /** The menu has the root path, which brings the factory overview and the message badge. */
  hasRoot: boolean;
}

export function pageAt({ pages }: RouteTable, pathname: string): PageRoute | undefined {
  return pages.find(({ path, numeric }) => {
    if (!/[:*?]/.test(path)) return path.replace(/\/+$/, '') === pathname.replace(/\/+$/, '');
    const match = matchPath({ path, caseSensitive: true }, pathname);
    return match && (!numeric || Object.values(match.params).every((part) => /^\d+$/.test(part ?? '')));
  });
}

/** The path by which the sidebar and the tab bar know a page. */
export const entryPathOf = (routes: RouteTable, pathname: string) => pageAt(routes, pathname)?.entry?.path ?? pathname;
