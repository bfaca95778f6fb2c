import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Access } from '@shared/core/api/route';
import { useCan } from '../state/account';
import { pageOf, type PageKey } from './module';

export interface LinkTarget {
  to: PageKey;
  /** What the page's list starts with. One that the page's path names, such as `:id`, goes into the path. */
  filters?: Record<string, string | number | boolean | null | undefined>;
  /** In place of the page's own, where the link is for one view or action of it. */
  permission?: Access;
}

export function addressOf(to: PageKey, filters: LinkTarget['filters'] = {}) {
  const given = Object.entries(filters).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  const search = new URLSearchParams(given);
  const path = pageOf(to).path.replace(/:(\w+)/g, (_, name: string) => {
    search.delete(name);
    return encodeURIComponent(filters[name] ?? '');
  });
  const query = search.toString();
  return query ? `${path}?${query}` : path;
}

/** What it takes to open a page. */
export const pagePermission = (to: PageKey) => pageOf(to).permission;

/** Links to a page for those who may open it. Others see plain text. */
export function PageLink({
  to,
  filters,
  permission = pagePermission(to),
  children,
}: LinkTarget & { children: ReactNode }) {
  return useCan()(permission) ? <Link to={addressOf(to, filters)}>{children}</Link> : <>{children}</>;
}
