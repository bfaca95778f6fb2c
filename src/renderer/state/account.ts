import { createContext, useContext } from 'react';
import { permissionsOf, type Received, type Route } from '@shared/core/api/route';
import { holds } from '@shared/core/permissions';
import type { session } from '@shared/system/session';
import { useBackend, type Capability } from './backend';

export type Account = Received<typeof session.info>;

export const AccountContext = createContext<Account | null>(null);

/** The signed-in user, their rights and the factory's settings. */
export function useAccount(): Account {
  const account = useContext(AccountContext);
  if (!account) throw new Error('This component needs a signed-in user');
  return account;
}

/** Whether the user may use a route, or holds a permission, on this backend. It only hides things: the server decides. */
export function useCan(): (what: Capability | Pick<Route, 'permission'>) => boolean {
  const { permissions } = useAccount();
  const backend = useBackend();
  return (what) => {
    const access = typeof what === 'object' && 'permission' in what ? what.permission : what;
    if (!backend.has(typeof what === 'object' && 'method' in what ? what : access)) return false;
    const needed = permissionsOf(access);
    return needed.length === 0 || needed.some((permission) => holds(permissions, permission));
  };
}
