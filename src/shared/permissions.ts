import type { KeysUnder } from './i18n/messages';

const resource = ['list', 'query', 'add', 'edit', 'remove', 'export'] as const;

/** Every permission, as `subject:action`. Each action has a label in the `action` messages. */
export const permissionActions = {
  'cutter:brand': resource,
  'cutter:cabinet': resource,
  'cutter:category': resource,
  'cutter:dashboard': ['view'],
  'cutter:holding': ['list', 'export'],
  'cutter:movement': ['list', 'export'],
  'cutter:product': resource,
  'cutter:slot': ['list', 'export', 'bind', 'changeStatus'],
  'cutter:stock': ['verify'],
  'cutter:tool': ['take', 'return', 'load', 'onBehalf'],
  'kanban:wall': ['view'],
  'monitor:job': [...resource, 'changeStatus'],
  'monitor:online': ['list', 'export', 'forceLogout'],
  'system:config': resource,
  'system:dept': resource,
  'system:dict': resource,
  'system:logininfor': ['list', 'export', 'remove', 'unlock'],
  'system:menu': resource,
  'system:operlog': ['list', 'export', 'remove'],
  'system:role': resource,
  'system:syscode': [...resource, 'assign'],
  'system:user': [...resource, 'resetPwd'],
  'tool:gen': ['list', 'edit', 'export'],
} as const satisfies Record<string, readonly KeysUnder<'action'>[]>;

type Actions = typeof permissionActions;

export type Subject = keyof Actions;
export type ActionOf<S extends Subject> = Actions[S][number];
export type Permission = { [S in Subject]: `${S}:${ActionOf<S>}` }[Subject];

/** The subjects that have all the actions of a plain resource. */
export type ResourcePermissions = {
  [S in Subject]: (typeof resource)[number] extends ActionOf<S> ? S : never;
}[Subject];

export const everyPermission = '*:*:*';
export const administratorRole = 'admin';

export const holds = (held: readonly string[], permission: string) =>
  held.includes(everyPermission) || held.includes(permission);
