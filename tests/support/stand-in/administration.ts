import { utils, write } from 'xlsx';
import { among, live, refuse, same, textOf, type Call, type Routes, type State } from './routes';
import type { Row } from './seed';
import { describeUser } from './session';

interface Resource {
  rows: Row[];
  key: string;
  /** What an add or an edit must carry. A resource without it is a log. */
  required?: string[];
  /** Unpaged, and with no export. */
  tree?: boolean;
  show?: (row: Row) => Row;
  /** What is stored of a body. */
  store?: (body: Row, adding: boolean) => Row;
}

const isBlank = (value: unknown) => value === undefined || value === null || value === '';
const listOr500 = (value: unknown) => (Array.isArray(value) ? value : refuse(null));

function workbook(rows: Row[], key: string) {
  const sheet = utils.json_to_sheet(rows.map((row) => ({ 序号: String(row[key]) })));
  return write(utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' }) as Buffer;
}

function treeOf(rows: Row[], key: string, label: string, parentId: unknown = 0): Row[] {
  return live(rows)
    .filter((row) => same(row.parentId, parentId))
    .map((row) => {
      const children = treeOf(rows, key, label, row[key]);
      return { id: row[key], label: row[label], ...(children.length > 0 && { children }) };
    });
}

/** With linkage on, the ids that are parents of other granted ids are left out. */
function checkedKeys(rows: Row[], key: string, granted: unknown, linked: unknown) {
  const held = rows.filter((row) => among(granted, row[key]));
  return held.map((row) => row[key]).filter((id) => !linked || !held.some((row) => same(row.parentId, id)));
}

export function administrationRoutes(state: State): Routes {
  const { tables, sessions } = state;
  const old = state.version === 'old';
  const warning = old ? 500 : 601;
  let lastId = 2000;

  const find = (rows: Row[], key: string, id: unknown) =>
    live(rows).find((row) => same(row[key], id)) ?? refuse('操作失败');
  const sortsAsText = (row: Row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [
        name,
        old && /^(orderNum|roleSort)$/.test(name) ? String(value) : value,
      ]),
    );

  function resource(
    base: string,
    { rows, key, required, tree, show = (row) => row, store = (body) => body }: Resource,
  ) {
    const shown = (row: Row) => sortsAsText(show(row));
    function matching(query: Call['query']) {
      const { orderByColumn } = query;
      if (orderByColumn && !rows.some((row) => orderByColumn in row)) refuse(`Unknown column '${orderByColumn}'`);
      const filters = Object.entries(query);
      return live(rows).filter((row) =>
        filters.every(([name, text]) => !(name in row) || String(row[name]).includes(text)),
      );
    }
    function stored(body: Row, adding: boolean) {
      for (const name of required ?? []) if (isBlank(body[name])) refuse(`${name}不能为空`);
      // Unknown fields are ignored, and a null leaves a field as it was.
      const known = ([name, value]: [string, unknown]) => name in rows[0] && name !== key && value != null;
      return Object.fromEntries(Object.entries(store(body, adding)).filter(known));
    }

    const routes: Routes = {
      [`GET ${base}/list`]({ query }) {
        const found = matching(query).map(shown);
        if (tree) return { data: found };
        const size = Number(query.pageSize ?? (old ? found.length : 10));
        const start = (Number(query.pageNum ?? 1) - 1) * size;
        return { total: found.length, rows: found.slice(start, start + size) };
      },
      [`DELETE ${base}/:id`]({ id }) {
        if (tree && live(rows).some((row) => same(row.parentId, id))) refuse('存在下级,不允许删除', warning);
        for (const row of id.split(',').map((each) => find(rows, key, each))) row.delFlag = '2';
      },
    };
    if (!tree) routes[`POST ${base}/export`] = ({ query }) => workbook(matching(query), key);
    if (!required) return { ...routes, [`DELETE ${base}/clean`]: () => void rows.splice(0) };
    routes[`GET ${base}/:id`] = ({ id }) => ({ data: shown(find(rows, key, id)) });
    routes[`POST ${base}`] = ({ body }) => {
      const unset = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, null]));
      lastId += 1;
      rows.push({ ...unset, status: '0', delFlag: '0', ...stored(body, true), [key]: lastId });
    };
    routes[`PUT ${base}`] = ({ body }) => void Object.assign(find(rows, key, body[key]), stored(body, false));
    return routes;
  }

  function changeable(rows: Row[], key: string, id: unknown) {
    if (same(id, 1)) refuse('不允许操作超级管理员');
    return find(rows, key, id);
  }
  const userOptions = () => ({ roles: live(tables.role).filter((role) => !role.admin), posts: tables.post });
  const deptTree = () => treeOf(tables.dept, 'deptId', 'deptName');
  const menuTree = () => treeOf(tables.menu, 'menuId', 'menuName');
  function roleDepts({ id }: Call) {
    const role = find(tables.role, 'roleId', id);
    return { depts: deptTree(), checkedKeys: checkedKeys(tables.dept, 'deptId', role.deptIds, role.deptCheckStrictly) };
  }
  const cache = old ? 'clearCache' : 'refreshCache';

  return {
    ...resource('/system/user', {
      rows: tables.user,
      key: 'userId',
      required: ['userName'],
      show: (user) => ({ ...describeUser(state, user), password: null, roles: [] }),
      store(body, adding) {
        if (!adding) changeable(tables.user, 'userId', body.userId);
        // An edit stores a password as it comes, and clears the roles and posts that it does not name.
        const password = adding ? `$2a$${textOf(body.password)}` : body.password || null;
        return { ...body, password, roleIds: body.roleIds ?? [], postIds: body.postIds ?? [] };
      },
    }),
    'GET /system/user/': userOptions,
    'GET /system/user/:id'({ id }) {
      const user = find(tables.user, 'userId', id);
      return { data: describeUser(state, user), ...userOptions(), roleIds: user.roleIds, postIds: user.postIds };
    },
    'PUT /system/user/resetPwd'({ body }) {
      changeable(tables.user, 'userId', body.userId).password = `$2a$${textOf(body.password)}`;
    },
    'PUT /system/user/changeStatus': ({ body }) =>
      void (changeable(tables.user, 'userId', body.userId).status = body.status),

    ...resource('/system/role', {
      rows: tables.role,
      key: 'roleId',
      required: ['roleName', 'roleKey', 'roleSort'],
      show: (role) => ({ ...role, menuIds: null, deptIds: null }),
      store: (body, adding) => ({ ...body, menuIds: listOr500(body.menuIds), deptIds: adding ? [] : null }),
    }),
    'PUT /system/role/dataScope'({ body: { roleId, dataScope, deptIds, deptCheckStrictly = false } }) {
      Object.assign(changeable(tables.role, 'roleId', roleId), {
        dataScope,
        deptIds: listOr500(deptIds),
        deptCheckStrictly,
      });
    },
    'PUT /system/role/changeStatus': ({ body }) =>
      void (changeable(tables.role, 'roleId', body.roleId).status = body.status),
    'GET /system/role/optionselect': () => ({ data: live(tables.role).map(sortsAsText) }),

    ...resource('/system/dept', { rows: tables.dept, key: 'deptId', required: ['deptName', 'orderNum'], tree: true }),
    'GET /system/dept/list/exclude/:id': ({ id }) => ({
      data: live(tables.dept).filter((dept) => !among([dept.deptId, ...textOf(dept.ancestors).split(',')], id)),
    }),
    [old ? 'GET /system/dept/treeselect' : 'GET /system/user/deptTree']: () => ({ data: deptTree() }),
    [old ? 'GET /system/dept/roleDeptTreeselect/:id' : 'GET /system/role/deptTree/:id']: roleDepts,

    ...resource('/system/menu', {
      rows: tables.menu,
      key: 'menuId',
      required: ['menuName', 'orderNum', 'menuType'],
      tree: true,
    }),
    'GET /system/menu/treeselect': () => ({ data: menuTree() }),
    'GET /system/menu/roleMenuTreeselect/:id'({ id }) {
      const role = find(tables.role, 'roleId', id);
      return {
        menus: menuTree(),
        checkedKeys: checkedKeys(tables.menu, 'menuId', role.menuIds, role.menuCheckStrictly),
      };
    },

    ...resource('/system/dict/type', { rows: tables.dictType, key: 'dictId', required: ['dictName', 'dictType'] }),
    'GET /system/dict/type/optionselect': () => ({ data: live(tables.dictType) }),
    [`DELETE /system/dict/type/${cache}`]: () => undefined,
    ...resource('/system/dict/data', {
      rows: tables.dictData,
      key: 'dictCode',
      required: ['dictLabel', 'dictValue', 'dictType'],
    }),
    'GET /system/dict/data/type/:id': ({ id }) => ({
      data: live(tables.dictData).filter((entry) => entry.dictType === id),
    }),

    ...resource('/system/config', {
      rows: tables.config,
      key: 'configId',
      required: ['configName', 'configKey', 'configValue'],
    }),
    'GET /system/config/configKey/:id': ({ id }) => ({
      msg: tables.config.find((row) => row.configKey === id)?.configValue ?? '',
    }),
    [`DELETE /system/config/${cache}`]: () => undefined,

    ...resource('/system/operlog', { rows: tables.operlog, key: 'operId' }),
    ...resource('/system/logininfor', { rows: tables.logininfor, key: 'infoId' }),
    'GET /system/online/list'() {
      const unset = { loginLocation: null, browser: null, os: null };
      const rows = [...sessions].map(([tokenId, { userName }]) => {
        return { tokenId, userName, ipaddr: '10.0.0.9', loginTime: Date.UTC(2021, 1, 1, 1), ...unset };
      });
      return { total: rows.length, rows };
    },
    'DELETE /system/online/:id': ({ id }) => void sessions.delete(id),

    ...resource('/schedule/job', {
      rows: tables.job,
      key: 'jobId',
      required: ['jobName', 'invokeTarget', 'cronExpression'],
      store: (body, adding) => ({ ...body, ...(adding && { status: '1' }) }),
    }),
    'PUT /schedule/job/changeStatus': ({ body }) => void (find(tables.job, 'jobId', body.jobId).status = body.status),
    'PUT /schedule/job/run'({ body }) {
      if (find(tables.job, 'jobId', body.jobId).jobGroup !== body.jobGroup) refuse('任务不存在或已过期！');
    },
    ...resource('/schedule/job/log', { rows: tables.jobLog, key: 'jobLogId' }),
    'GET /schedule/job/log/:id': ({ id }) => ({ data: find(tables.jobLog, 'jobLogId', id) }),
  };
}
