import { createContext, useContext } from 'react';
import { permissionsOf, type Access, type Received } from '@shared/api/route';
import { holds } from '@shared/permissions';
import type { session } from '@shared/system/session';

export type Account = Received<typeof session.info>;

export const AccountContext = createContext<Account | null>(null);

/** The signed-in user, their rights and the factory's settings. */
export function useAccount(): Account {
  const account = useContext(AccountContext);
  if (!account) throw new Error('This component needs a signed-in user');
  return account;
}

/** Whether the user may use a route, or holds a permission. It only hides things: the server decides. */
export function useCan(): (what: Access | { permission: Access }) => boolean {
  const { permissions } = useAccount();
  return (what) => {
    const needed = permissionsOf(typeof what === 'object' && 'permission' in what ? what.permission : what);
    return needed.length === 0 || needed.some((permission) => holds(permissions, permission));
  };
}
