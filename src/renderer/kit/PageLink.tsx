import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Access } from '@shared/core/api/route';
import { useCan } from '../state/account';

export interface LinkedPage {
  path: string;
  permission: Access;
}

type Filters = Record<string, string | number | boolean | null | undefined>;

/** A page's address, with the filters that its list starts with. */
export function addressOf({ path }: LinkedPage, filters: Filters = {}) {
  const given = Object.entries(filters).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

/** Links to a page for those who may open it. Others see plain text. */
export function PageLink({ to, filters, children }: { to: LinkedPage; filters?: Filters; children: ReactNode }) {
  return useCan()(to.permission) ? <Link to={addressOf(to, filters)}>{children}</Link> : <>{children}</>;
}
