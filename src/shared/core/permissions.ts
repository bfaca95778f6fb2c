import type { KeysUnder } from './i18n/messages';

const resource = ['list', 'query', 'add', 'edit', 'remove', 'export'] as const;

/** Every permission, as `subject:action`. Each action has a label in the `action` messages. */
export const permissionActions = {
  'cutter:alarm': ['list', 'export', 'handle', 'confirm'],
  'cutter:approval': ['list', 'export', 'audit', 'approve'],
  'cutter:board': ['list', 'export'],
  'cutter:brand': resource,
  'cutter:cabinet': [...resource, 'link'],
  'cutter:cabinetEvent': ['list', 'export'],
  'cutter:category': resource,
  'cutter:channel': ['query', 'edit'],
  'cutter:cost': ['list', 'export'],
  'cutter:count': ['list', 'export', 'add', 'enter', 'submit', 'cancel'],
  'cutter:counter': ['view'],
  'cutter:dashboard': ['view'],
  'cutter:delivery': ['list', 'export', 'retry'],
  'cutter:discrepancy': ['list', 'export', 'resolve'],
  'cutter:holding': ['list', 'export'],
  'cutter:inventory': ['list', 'export'],
  'cutter:machine': [...resource, 'import'],
  'cutter:movement': ['list', 'export', 'void', 'backdate'],
  'cutter:plan': ['list', 'export', 'add', 'drop', 'import'],
  'cutter:product': [...resource, 'import'],
  'cutter:purchase': ['list', 'export'],
  'cutter:recipient': [...resource, 'test'],
  'cutter:record': ['list', 'export', 'found'],
  'cutter:refill': ['list', 'export'],
  'cutter:regrind': ['list', 'export', 'sendOut', 'receiveBack', 'giveUp'],
  'cutter:returns': ['list', 'export', 'collect', 'putBack'],
  'cutter:scrap': ['list', 'export'],
  'cutter:shift': resource,
  'cutter:slot': ['list', 'export', 'bind', 'changeStatus', 'open', 'print', 'import'],
  'cutter:statement': ['list', 'export', 'close', 'reopen'],
  'cutter:stock': ['verify'],
  'cutter:storage': ['list', 'export', 'recall', 'release'],
  'cutter:storeroom': resource,
  'cutter:stores': ['list', 'export', 'receive', 'opening', 'transfer', 'sendBack'],
  'cutter:tool': ['take', 'return', 'park', 'takeAgain', 'load', 'reportWrong', 'lose', 'onBehalf'],
  'cutter:workOrder': [
    'list',
    'export',
    'add',
    'reassign',
    'accept',
    'start',
    'perform',
    'finish',
    'settle',
    'cancel',
    'terminate',
    'flag',
  ],
  'kanban:board': ['view'],
  'kanban:wall': ['view', 'configure'],
  'monitor:job': [...resource, 'changeStatus'],
  'monitor:online': ['list', 'export', 'forceLogout'],
  'production:addQuality': ['list', 'export', 'inspect', 'reworked', 'void'],
  'production:addStock': ['list', 'export', 'stockIn', 'void'],
  'production:goods': ['list', 'export', 'ship', 'hold', 'unhold', 'void'],
  'production:order': ['list', 'export', 'print', 'pause', 'resume', 'finish', 'reopen', 'cancel', 'remove'],
  'production:output': ['list', 'export', 'report', 'onBehalf', 'void', 'correct'],
  'production:overview': ['view'],
  'production:part': [...resource, 'import'],
  'production:plan': ['list', 'export', 'add', 'edit', 'remove'],
  'production:trace': ['view'],
  'system:apiKey': ['list', 'export', 'add', 'remove'],
  'system:backup': ['view', 'backUp', 'configure', 'restore', 'export'],
  'system:clock': ['confirmDate'],
  'system:config': resource,
  'system:dept': resource,
  'system:device': ['list', 'export', 'pair', 'revoke'],
  'system:dict': resource,
  'system:logininfor': ['list', 'export', 'remove', 'unlock'],
  'system:menu': resource,
  'system:operlog': ['list', 'export', 'remove'],
  'system:role': resource,
  'system:scanCode': ['list', 'export'],
  'system:syscode': [...resource, 'assign'],
  'system:user': [...resource, 'resetPwd', 'import'],
  'tool:gen': ['list', 'edit', 'export'],
  'workorder:wait': ['list', 'export', 'accept', 'sendBack'],
  'workorder:workorder': ['list', 'export', 'add', 'edit', 'resubmit', 'withdraw', 'import'],
} as const satisfies Record<string, readonly KeysUnder<'action'>[]>;

type Actions = typeof permissionActions;

export type Subject = keyof Actions;
type ActionOf<S extends Subject> = Actions[S][number];
export type Permission = { [S in Subject]: `${S}:${ActionOf<S>}` }[Subject];

/** The subjects that have all the actions of a plain resource. */
export type ResourcePermissions = {
  [S in Subject]: (typeof resource)[number] extends ActionOf<S> ? S : never;
}[Subject];

export const everyPermission = '*:*:*';
export const administratorRole = 'admin';

export const overviewPermission = 'production:overview:view' satisfies Permission;

/** The overview comes with any part in production. Without it a role's menu has no root path, and so no reminders. */
export const opensOverview = (permission: string) => /^(production|workorder):/.test(permission);

export const holds = (held: readonly string[], permission: string) =>
  held.includes(everyPermission) || held.includes(permission);
