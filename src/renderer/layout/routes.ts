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

export interface PageRoute {
  /** May hold `:name` parts. */
  path: string;
  title: string;
  /** The titles of the directories above it. */
  trail: readonly string[];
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
  home: string;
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
