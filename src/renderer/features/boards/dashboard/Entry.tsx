import type { ComponentProps } from 'react';
import { PageLink } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';

export type Target = Omit<ComponentProps<typeof PageLink>, 'children'>;

/** A line of a panel's list. It is a link for those who may open its page. */
export function Entry({ to, filters, children, ...item }: Partial<Target> & ComponentProps<'li'>) {
  const can = useCan();
  return to && can(to.permission) ? (
    <li {...item}>
      <PageLink to={to} filters={filters}>
        {children}
      </PageLink>
    </li>
  ) : (
    <li {...item} className="unlinked">
      {children}
    </li>
  );
}
