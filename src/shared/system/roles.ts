import * as z from 'zod';
import { choices, enabledStatuses } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import {
  anyText,
  enabledStatus,
  flag,
  instant,
  nothing,
  rowId,
  rowIds,
  searchText,
  text,
  version,
  sortNumber,
  rule,
} from '../core/api/values';
import { choiceTree, roleIdOrNew } from './menus';
import { withheld } from './withheld';

const { resource, route, list, exportOf } = contractsOf('role');

export const dataScopes = choices('role.scope', {
  '1': 'blue',
  '2': 'purple',
  '3': 'cyan',
  '4': 'geekblue',
  '5': 'default',
});

export const roleCode = text(20).refine((value) => /^[a-z][a-z0-9]{1,19}$/.test(value), rule('input.roleCode'));

const base = '/system/role';
const scope = 'organization';
const watches = ['rights', 'user', 'org'] as const;
const chosenIds = z.array(rowId).max(5000);

const role = z.object({
  roleId: rowId,
  roleName: z.string(),
  roleKey: z.string(),
  roleSort: z.int(),
  companyId: rowId.nullable(),
  companyName: z.string().nullable(),
  dataScope: dataScopes.schema,
  /** Despite the names, true means that parents and children are ticked together. */
  menuCheckStrictly: flag,
  deptCheckStrictly: flag,
  menuIds: z.array(rowId),
  deptIds: z.array(rowId),
  /** Those within the caller's data scope. */
  memberCount: z.int(),
  status: enabledStatus,
  admin: z.boolean(),
  withheld,
  delFlag: z.string(),
  remark: z.string(),
  createTime: instant,
  version: z.int(),
});

const member = z.object({
  userId: rowId,
  userName: z.string(),
  nickName: z.string(),
  deptId: rowId,
  deptName: z.string(),
  phonenumber: z.string(),
  email: z.string(),
  status: enabledStatus,
  createTime: instant,
  withheld,
});

const people = (name: 'roleMember' | 'roleCandidate', path: string) =>
  list({
    name,
    title: `role.list.${name}`,
    path: `${base}/authUser/${path}`,
    permission: 'system:role:list',
    scope,
    watches,
    row: member,
    rowKey: 'userId',
    filters: { roleId: rowId, keyword: searchText },
    columns: (col) => [
      col.text('nickName', { width: 120 }),
      col.text('userName', { width: 120 }),
      col.text('deptName', { width: 150 }),
      col.text('phonenumber', { hidden: true }),
      col.choice('status', enabledStatuses, { width: 90 }),
    ],
  });
const members = people('roleMember', 'allocatedList');

const orgTreeAt = (path: string) =>
  route({
    method: 'GET',
    path,
    permission: ['system:role:query', 'system:role:add', 'system:role:edit'],
    scope,
    reply: 'top',
    input: roleIdOrNew,
    output: z.object({ depts: choiceTree, checkedKeys: z.array(rowId) }),
  });

const change = { method: 'PUT', permission: 'system:role:edit', scope, output: z.void() } as const;
const severalMembers = {
  ...change,
  body: 'query',
  log: 'grant',
  input: z.object({ roleId: rowId, userIds: rowIds }),
} as const;

export const roles = {
  ...resource({
    name: 'role',
    base,
    permissions: 'system:role',
    scope,
    watches,
    row: role,
    rowKey: 'roleId',
    // An edit keeps what it leaves out. Null does the same, except that it clears the company.
    form: z.object({
      roleName: text(30),
      roleKey: roleCode,
      roleSort: sortNumber,
      companyId: rowId.nullish(),
      status: enabledStatus.nullish(),
      menuIds: chosenIds.nullish(),
      menuCheckStrictly: flag.nullish(),
      dataScope: dataScopes.schema.nullish(),
      deptIds: chosenIds.nullish(),
      deptCheckStrictly: flag.nullish(),
      remark: anyText(500).nullish(),
    }),
    columns: (col) => [
      col.text('roleName', { search: true, width: 160 }),
      col.text('roleKey', { search: true, width: 120 }),
      col.text('companyName', { width: 130 }),
      col.choice('dataScope', dataScopes),
      col.number('memberCount', { width: 80 }),
      col.number('roleSort', { width: 70 }),
      col.choice('status', enabledStatuses, { search: true, width: 80 }),
      col.text('remark', { hidden: true }),
      col.time('createTime', { search: true, hidden: true }),
    ],
  }),
  all: route({
    method: 'GET',
    path: `${base}/optionselect`,
    permission: 'system:role:query',
    scope,
    watches,
    input: nothing,
    output: z.array(role),
  }),
  changeStatus: route({
    ...change,
    path: `${base}/changeStatus`,
    input: z.object({ roleId: rowId, status: enabledStatus }),
  }),
  changeScope: route({
    ...change,
    path: `${base}/dataScope`,
    log: 'grant',
    input: z.object({
      roleId: rowId,
      dataScope: dataScopes.schema,
      deptIds: chosenIds.nullish(),
      deptCheckStrictly: flag.nullish(),
      version,
    }),
  }),
  orgTree: orgTreeAt('/system/dept/roleDeptTreeselect/:roleId'),
  /** The same, where newer clients ask for it. */
  newerOrgTree: orgTreeAt(`${base}/deptTree/:roleId`),
  members,
  exportMembers: exportOf(members, 'system:role:export'),
  candidates: people('roleCandidate', 'unallocatedList'),
  addMembers: route({ ...severalMembers, path: `${base}/authUser/selectAll` }),
  removeMembers: route({ ...severalMembers, path: `${base}/authUser/cancelAll` }),
  removeMember: route({
    ...change,
    path: `${base}/authUser/cancel`,
    log: 'grant',
    input: z.object({ roleId: rowId, userId: rowId }),
  }),
};
