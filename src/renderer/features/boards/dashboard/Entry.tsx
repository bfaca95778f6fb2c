import type { ComponentProps } from 'react';
import { PageLink, pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';

/** A line of a panel's list. It is a link for those who may open its page. */
export function Entry({ to, filters, permission, children, ...item }: Partial<LinkTarget> & ComponentProps<'li'>) {
  const can = useCan();
  return to && can(permission ?? pagePermission(to)) ? (
    <li {...item}>
      <PageLink to={to} filters={filters} permission={permission}>
        {children}
      </PageLink>
    </li>
  ) : (
    <li {...item} className="unlinked">
      {children}
    </li>
  );
}
