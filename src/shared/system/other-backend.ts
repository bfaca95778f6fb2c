// What a RuoYi-Cloud backend offers, as of v2.5.0. Whatever is not named here is hidden on one, so a new feature needs
// no entry. A route that any signed-in user may call has no permission to go by, and says `ownOnly` itself.
import { permissionsOf, type Access, type Route } from '../core/api/route';

const tree = ['list', 'query', 'add', 'edit', 'remove'];
const resource = [...tree, 'export'];
const log = ['list', 'export', 'remove'];

const actions = {
  'monitor:job': [...resource, 'changeStatus'],
  'monitor:online': ['list', 'forceLogout'],
  'system:config': resource,
  'system:dept': tree,
  'system:dict': resource,
  'system:logininfor': log,
  'system:menu': tree,
  'system:operlog': log,
  'system:role': resource,
  'system:user': [...resource, 'resetPwd'],
};
const permissions = Object.entries(actions).flatMap(([subject, names]) => names.map((name) => `${subject}:${name}`));

/** By component name. Its `tool/gen/index` is a Java code generator, not our table definitions. */
const pages = [
  'account/profile',
  'monitor/job/index',
  'monitor/job/log',
  'monitor/online/index',
  'system/config/index',
  'system/dept/index',
  'system/dict/data',
  'system/dict/index',
  'system/logininfor/index',
  'system/menu/index',
  'system/operlog/index',
  'system/role/index',
  'system/user/index',
];

/** A permission, or a route. */
export type Capability = Access | Pick<Route, 'permission' | 'ownOnly'>;

export const accessOf = (what: Capability) =>
  typeof what === 'object' && 'permission' in what ? what.permission : what;

export function offeredElsewhere(what: Capability): boolean {
  if (typeof what === 'object' && 'ownOnly' in what && what.ownOnly) return false;
  const needed = permissionsOf(accessOf(what));
  return needed.length === 0 || needed.some((permission) => permissions.includes(permission));
}

export const pageOfferedElsewhere = (component: string) => pages.includes(component);

/** Before v3.1.0 a lost session has code 500, and only these words tell it from any other failure. */
export const lostSessionMessages = ['令牌不能为空', '登录状态已过期', '令牌验证失败'];

/** It stores a longer name or password, and then refuses it at every sign-in. */
export const longestCredential = 20;

/** Calls of v2.5.0 that later versions have moved. */
export const movedPaths: Record<string, string> = {
  '/system/config/clearCache': '/system/config/refreshCache',
  '/system/dict/type/clearCache': '/system/dict/type/refreshCache',
  '/system/dept/treeselect': '/system/user/deptTree',
  '/system/dept/roleDeptTreeselect/:roleId': '/system/role/deptTree/:roleId',
};

/** Later versions compare a log's range to the second, so that a bare date would leave its last day out. */
export function withWholeDays({ path }: Route, input: Record<string, unknown>) {
  const { beginTime, endTime } = input;
  if (!/^\/system\/(operlog|logininfor)\//.test(path) || typeof beginTime !== 'string' || typeof endTime !== 'string')
    return input;
  return { ...input, beginTime: `${beginTime.slice(0, 10)} 00:00:00`, endTime: `${endTime.slice(0, 10)} 23:59:59` };
}
