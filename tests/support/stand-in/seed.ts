// What a freshly installed RuoYi-Cloud holds, plus a few records that someone has added since.
export type Row = Record<string, unknown>;

/** `old` is v2.5.0. `new` is the source just after v3.6.8. */
export type Version = 'old' | 'new';

/** Too large for a JavaScript number, which would round it to the even one below. */
export const longId = 9007199254740993n;
export const stockPassword = 'admin123';

const createTime = '2021-02-01 09:00:00';

function menus(version: Version) {
  const rows: Row[] = [];
  function add(menuId: number, parentId: number, menuName: string, menuType: string, more: Row) {
    const usual = { path: '', component: null, isFrame: '1', isCache: '0', visible: '0', perms: '', icon: '#' };
    rows.push({ menuId, parentId, menuName, menuType, orderNum: rows.length + 1, children: [], ...usual, ...more });
  }
  function page(menuId: number, parentId: number, name: string, prefix: string, icon: string) {
    const [area, path] = prefix.split(':');
    add(menuId, parentId, name, 'C', { path, component: `${area}/${path}/index`, perms: `${prefix}:list`, icon });
  }
  // The old seed marks the links to its consoles as pages.
  const link = (menuId: number, parentId: number, name: string, path: string) =>
    add(menuId, parentId, name, 'C', { path, isFrame: version === 'old' ? '1' : '0' });

  add(1, 0, '系统管理', 'M', { path: 'system', icon: 'system' });
  add(2, 0, '系统监控', 'M', { path: 'monitor', icon: 'monitor' });
  add(3, 0, '系统工具', 'M', { path: 'tool', icon: 'tool' });
  add(4, 0, '若依官网', 'M', { path: 'http://project.invalid', isFrame: '0', icon: 'guide' });
  page(100, 1, '用户管理', 'system:user', 'user');
  page(101, 1, '角色管理', 'system:role', 'peoples');
  page(102, 1, '菜单管理', 'system:menu', 'tree-table');
  page(103, 1, '部门管理', 'system:dept', 'tree');
  page(104, 1, '岗位管理', 'system:post', 'post');
  page(105, 1, '字典管理', 'system:dict', 'dict');
  page(106, 1, '参数设置', 'system:config', 'edit');
  page(107, 1, '通知公告', 'system:notice', 'message');
  add(108, 1, '日志管理', 'M', { path: 'log', icon: 'log' });
  page(500, 108, '操作日志', 'system:operlog', 'form');
  page(501, 108, '登录日志', 'system:logininfor', 'logininfor');
  page(109, 2, '在线用户', 'monitor:online', 'online');
  page(110, 2, '定时任务', 'monitor:job', 'job');
  link(111, 2, 'Sentinel控制台', 'http://sentinel.invalid:8718');
  link(112, 2, 'Nacos控制台', 'http://nacos.invalid:8848/nacos');
  link(113, 2, 'Admin控制台', 'http://admin.invalid:9100/login');
  page(114, 3, '表单构建', 'tool:build', 'build');
  page(115, 3, '代码生成', 'tool:gen', 'code');
  link(116, 3, '系统接口', 'http://gateway.invalid:8080/swagger-ui.html');
  add(1001, 100, '用户查询', 'F', { perms: 'system:user:query' });
  add(1002, 100, '用户新增', 'F', { perms: 'system:user:add' });
  return rows;
}

export function seed(version: Version) {
  const common = { createBy: 'admin', createTime, updateBy: null, updateTime: null, remark: null, status: '0' };
  const entities = (rows: Row[]): Row[] =>
    rows.map((row) => ({ ...common, ...(version === 'old' && { searchValue: null, params: {} }), ...row }));
  const dept = (deptId: number, parentId: number, ancestors: string, deptName: string) => {
    const unset = { leader: null, phone: null, email: null, parentName: null, children: [] };
    return { deptId, parentId, ancestors, deptName, orderNum: deptId - 100, delFlag: '0', ...unset };
  };
  const user = (userId: number | bigint, userName: string, nickName: string, more: Row) => {
    const unset = { email: null, phonenumber: null, sex: null, avatar: null, loginIp: '', loginDate: null };
    const links = { deptId: 101, roleIds: [], postIds: [] };
    const password = `$2a$${stockPassword}`;
    return { userId, userName, nickName, password, delFlag: '0', admin: userId === 1, ...unset, ...links, ...more };
  };
  const role = (roleId: number, roleName: string, roleKey: string, menuIds: number[]) => {
    const linkage = { menuCheckStrictly: true, deptCheckStrictly: true };
    const rest = { dataScope: roleId === 1 ? '1' : '2', delFlag: '0', flag: false, admin: roleId === 1 };
    return { roleId, roleName, roleKey, roleSort: roleId, menuIds, deptIds: [100, 101], ...linkage, ...rest };
  };
  const entry = (dictCode: number, dictLabel: string, dictValue: string) => {
    const looks = { cssClass: null, listClass: null, isDefault: 'N' };
    return { dictCode, dictSort: dictCode, dictLabel, dictValue, dictType: 'sys_user_sex', ...looks };
  };
  const task = { jobName: '系统默认（无参）', jobGroup: 'DEFAULT', invokeTarget: 'ryTask.ryNoParams' };

  return {
    dept: entities([
      dept(100, 0, '0', '若依科技'),
      dept(101, 100, '0,100', '研发部门'),
      dept(102, 100, '0,100', '市场部门'),
      { ...dept(103, 100, '0,100', '撤销部门'), delFlag: '2' },
    ]),
    user: entities([
      user(1, 'admin', '若依', { roleIds: [1], postIds: [1], avatar: 'http://files.invalid:9300/statics/a.png' }),
      user(2, 'ry', '小若', { roleIds: [2], postIds: [2], phonenumber: '15666666666', sex: '1' }),
      user(longId, 'visitor', '访客', { deptId: null }),
    ]),
    role: entities([role(1, '超级管理员', 'admin', []), role(2, '普通角色', 'common_role', [1, 100, 1001])]),
    post: entities([
      { postId: 1, postCode: 'ceo', postName: '董事长', postSort: 1 },
      { postId: 2, postCode: 'se', postName: '项目经理', postSort: 2 },
    ]),
    menu: entities(menus(version)),
    dictType: entities([{ dictId: 1, dictName: '用户性别', dictType: 'sys_user_sex' }]),
    dictData: entities([entry(1, '男', '0'), entry(2, '女', '1'), entry(3, '未知', '2')]),
    config: entities([
      {
        configId: 1,
        configName: '账号初始密码',
        configKey: 'sys.user.initPassword',
        configValue: '123456',
        configType: 'Y',
      },
    ]),
    job: entities([
      {
        jobId: 1,
        ...task,
        cronExpression: '0/10 * * * * ?',
        misfirePolicy: '3',
        concurrent: '1',
        status: '1',
        nextValidTime: createTime,
      },
    ]),
    jobLog: entities([{ jobLogId: 1, ...task, jobMessage: '总共耗时：2毫秒', exceptionInfo: '', startTime: null }]),
    operlog: entities([
      {
        operId: 1,
        title: '岗位管理',
        businessType: 2,
        method: 'com.ruoyi.system.controller.SysPostController.edit()',
        requestMethod: 'PUT',
        operatorType: 1,
        operName: 'admin',
        deptName: null,
        operUrl: '/post',
        operIp: '10.0.0.7',
        operParam: '{"postId":2}',
        jsonResult: '{"code":200}',
        status: 0,
        errorMsg: null,
        operTime: createTime,
        ...(version === 'new' && { costTime: 12 }),
      },
    ]),
    logininfor: entities([{ infoId: 1, userName: 'ry', ipaddr: '10.0.0.8', msg: '登录成功', accessTime: createTime }]),
  };
}

export type Tables = ReturnType<typeof seed>;
