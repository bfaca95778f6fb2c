import type { KeysUnder } from '@shared/i18n/messages';
import type { Permission, Subject } from '@shared/permissions';

/** A subject by itself stands for all its actions. */
type Grant = Permission | Subject;

export type ReadyRole = KeysUnder<'role.ready'>;

/** The roles that a new factory starts with. The administrator's needs no list: it holds everything. */
export const readyRoles: Record<ReadyRole, readonly Grant[]> = {
  admin: [],
  supervisor: [
    'cutter:brand',
    'cutter:cabinet',
    'cutter:category',
    'cutter:dashboard',
    'cutter:holding',
    'cutter:movement',
    'cutter:product',
    'cutter:slot',
    'cutter:stock',
    'cutter:tool',
    'kanban:wall',
    'system:dept:list',
    'system:dept:query',
    'system:user:list',
    'system:user:query',
  ],
  attendant: [
    'cutter:brand',
    'cutter:cabinet:list',
    'cutter:cabinet:query',
    'cutter:category',
    'cutter:dashboard',
    'cutter:holding',
    'cutter:movement',
    'cutter:product',
    'cutter:slot',
    'cutter:stock',
    'cutter:tool',
    'kanban:wall',
  ],
  operator: ['cutter:slot:list', 'cutter:tool:take', 'cutter:tool:return', 'kanban:wall'],
  planner: ['cutter:product:list', 'cutter:product:query', 'kanban:wall'],
  inspector: ['kanban:wall'],
  storekeeper: [
    'cutter:product:list',
    'cutter:product:query',
    'cutter:slot:list',
    'cutter:tool:load',
    'cutter:movement',
    'kanban:wall',
  ],
};

export const rolesGranting = (permission: string) =>
  Object.entries(readyRoles)
    .filter(([, grants]) => grants.some((grant) => grant === permission || permission.startsWith(`${grant}:`)))
    .map(([key]) => key);
