import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useCan } from '../state/account';
import { pageOf, type LinkTarget, type PageKey } from './module';

export type { LinkTarget };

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

/** What it takes to follow a link: its own permission, or else its page's. */
export const linkPermission = ({ to, permission }: LinkTarget) => permission ?? pagePermission(to);

/** Links to a page for those who may open it. Others see plain text. */
export function PageLink({
  to,
  filters,
  permission = pagePermission(to),
  children,
}: LinkTarget & { children: ReactNode }) {
  return useCan()(permission) ? <Link to={addressOf(to, filters)}>{children}</Link> : <>{children}</>;
}
