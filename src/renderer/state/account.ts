import { createContext, useContext } from 'react';
import { permissionsOf, type Received } from '@shared/core/api/route';
import { holds } from '@shared/core/permissions';
import { accessOf, type Capability } from '@shared/system/other-backend';
import type { session } from '@shared/system/session';
import { useOffered } from '../api/backend';

export type Account = Received<typeof session.info>;

export const AccountContext = createContext<Account | null>(null);

/** The signed-in user, their rights and the factory's settings. */
export function useAccount(): Account {
  const account = useContext(AccountContext);
  if (!account) throw new Error('This component needs a signed-in user');
  return account;
}

/** Whether the user may use a route, or holds a permission, on this backend. It only hides things: the server decides. */
export function useCan(): (what: Capability) => boolean {
  const { permissions } = useAccount();
  const offered = useOffered();
  return (what) => {
    if (!offered(what)) return false;
    const needed = permissionsOf(accessOf(what));
    return needed.length === 0 || needed.some((permission) => holds(permissions, permission));
  };
}
