import { randomUUID } from 'node:crypto';
import { among, live, refuse, same, textOf, type Routes, type State } from './routes';
import type { Row } from './seed';

export const captchaAnswer = '7';

/** A grey JPEG of one pixel. */
const picture =
  '/9j/4AAQSkZJRgABAQEASABIAAD/2wBDAP//////////////////////////////////////////////////////////////////////////////////////wgALCAABAAEBAREA/8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAAgBAQABPxA=';

function grantedMenus({ tables }: State, user: Row) {
  const roles = tables.role.filter((role) => among(user.roleIds, role.roleId));
  return tables.menu.filter((menu) => user.admin || roles.some((role) => among(role.menuIds, menu.menuId)));
}

export const permissionsOf = (state: State, user: Row) =>
  user.admin ? ['*:*:*'] : grantedMenus(state, user).map((menu) => textOf(menu.perms));

/** With the password's hash, as the original has it. */
export const describeUser = ({ tables }: State, user: Row): Row => ({
  ...user,
  dept: tables.dept.find((dept) => same(dept.deptId, user.deptId)) ?? null,
  roles: tables.role.filter((role) => among(user.roleIds, role.roleId)),
  roleIds: null,
  postIds: null,
});

function routers(state: State, menus: Row[], parentId: unknown): Row[] {
  return menus
    .filter((menu) => same(menu.parentId, parentId) && menu.menuType !== 'F')
    .map((menu) => {
      const path = textOf(menu.path);
      const link = path.startsWith('http') ? path : null;
      const top = same(parentId, 0);
      const children = routers(state, menus, menu.menuId);
      return {
        name: path.charAt(0).toUpperCase() + path.slice(1),
        path: top && menu.isFrame === '1' ? `/${path}` : path,
        hidden: menu.visible === '1',
        component: menu.component || (top || link ? 'Layout' : 'ParentView'),
        meta: { title: menu.menuName, icon: menu.icon, noCache: false, ...(state.version === 'new' && { link }) },
        ...(children.length > 0 && { alwaysShow: true, redirect: 'noRedirect', children }),
      };
    });
}

/** `captcha` is the flag that GET /code carries, which v2.5.0 does not have. */
export function sessionRoutes(state: State, captcha: () => Record<string, boolean>): Routes {
  const { tables, sessions } = state;
  const old = state.version === 'old';
  const codes = new Set<unknown>();
  const asksCode = () => !Object.values(captcha()).includes(false);

  return {
    'GET /code'() {
      const uuid = randomUUID();
      codes.add(uuid);
      return { ...captcha(), ...(asksCode() && { uuid, img: picture }) };
    },
    'POST /auth/login'({ body }) {
      if (asksCode() && !codes.delete(body.uuid)) refuse('验证码已失效');
      if (asksCode() && body.code !== captchaAnswer) refuse('验证码错误');
      if (!/^.{5,20}$/.test(textOf(body.password))) refuse('用户密码不在指定范围');
      const user = live(tables.user).find(({ userName }) => userName === body.username);
      if (user?.password !== `$2a$${textOf(body.password)}`) refuse('用户不存在/密码错误');
      const token = old ? randomUUID() : `eyJhbGciOiJIUzUxMiJ9.${randomUUID()}.c2ln`;
      sessions.set(token, user);
      return { msg: null, data: { access_token: token, expires_in: old ? 43_200 : 720 } };
    },
    'POST /auth/refresh': () => ({ msg: null, data: null }),
    'DELETE /auth/logout': ({ token }) => void sessions.delete(token),
    'GET /system/user/getInfo'({ user }) {
      const described = describeUser(state, user);
      const roles = (described.roles as Row[]).map((role) => role.roleKey);
      return { user: described, roles, permissions: permissionsOf(state, user) };
    },
    'GET /system/menu/getRouters': ({ user }) => ({ data: routers(state, grantedMenus(state, user), 0) }),
    'GET /system/user/profile': ({ user }) => ({ data: describeUser(state, user), roleGroup: '', postGroup: '' }),
    'PUT /system/user/profile'({ user, body }) {
      if (old && !same(body.userId, user.userId)) refuse('修改个人信息异常，请联系管理员');
      for (const name of ['nickName', 'email', 'phonenumber', 'sex']) user[name] = body[name] ?? user[name];
    },
    'PUT /system/user/profile/updatePwd'({ user, body, query }) {
      const { oldPassword, newPassword } = old ? query : body;
      if (!oldPassword) refuse(old ? 'rawPassword cannot be null' : 'Required request body is missing');
      if (user.password !== `$2a$${textOf(oldPassword)}`) refuse('修改密码失败，旧密码错误');
      user.password = `$2a$${textOf(newPassword)}`;
    },
  };
}
