import type { ReactNode } from 'react';
import { hasPermissions, hasRoles, type Needed } from '@shared/core/guards';
import type { Permission } from '@shared/core/permissions';
import { useAccount } from '../state/account';

/** The guards as functions, for the signed-in user. */
function useGuards() {
  const { permissions, roles } = useAccount();
  return {
    hasPermissions: (needed: Needed<Permission>) => hasPermissions(permissions, needed),
    hasRoles: (needed: Needed<string>) => hasRoles(roles, needed),
  };
}

/** Leaves its children out unless the user holds the permissions. */
export function PermissionGuard(props: Needed<Permission> & { children: ReactNode }) {
  return useGuards().hasPermissions(props) ? props.children : null;
}

/** Leaves its children out unless the user has the roles. */
export function RoleGuard(props: Needed<string> & { children: ReactNode }) {
  return useGuards().hasRoles(props) ? props.children : null;
}
