import * as z from 'zod';
import { enabledStatuses } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { anyText, byId, email, enabledStatus, flag, instant, password, rowId, text, version } from '../core/api/values';
import { sexes } from './profile';
import { userName } from './session';
import { withheld } from './withheld';

const { resource, route } = contractsOf('user');

const heldRole = z.object({ roleId: rowId, roleName: z.string(), roleKey: z.string(), status: enabledStatus });
/** `flag` is whether the user holds it. */
const roleChoice = heldRole.extend({ flag: z.boolean() });
export type RoleChoice = z.input<typeof roleChoice>;

const row = z.object({
  userId: rowId,
  userName: z.string(),
  nickName: z.string(),
  deptId: rowId,
  deptName: z.string(),
  dept: z.object({ deptId: rowId, deptName: z.string(), leader: z.string() }),
  roles: z.array(heldRole),
  roleNames: z.string(),
  /** Of a supplier's own user, who has one fixed role. */
  supplierId: rowId.nullable(),
  supplierName: z.string().nullable(),
  admin: z.boolean(),
  phonenumber: z.string(),
  email: z.string(),
  sex: z.string(),
  avatar: z.string(),
  badge: z.string(),
  hasPrintedBadge: flag,
  hasPin: flag,
  status: enabledStatus,
  /** They registered themselves, and nobody has enabled them, switched them off or given them a role. */
  pending: flag,
  withheld,
  delFlag: z.string(),
  remark: z.string(),
  loginIp: z.string(),
  loginDate: instant.nullable(),
  createTime: instant,
  version: z.int(),
});

const roleIds = z.array(rowId).max(100);

/** In an edit, a field that is left out or null stays as it is. */
const form = z.object({
  userName,
  nickName: text(30),
  deptId: rowId,
  roleIds: roleIds.nullish(),
  /** The server checks the pattern, and only of a new number. */
  phonenumber: anyText(20).nullish(),
  email: email.nullish(),
  sex: sexes.schema.nullish(),
  badge: anyText(40).nullish(),
  status: enabledStatus.nullish(),
  remark: anyText(500).nullish(),
});

/** What becomes of one thing that a disabled user has in hand. The module that listed it knows its key and its actions. */
const inHandChoice = z.object({ key: text(40), action: text(20), userId: rowId.nullish() });
export type InHandChoice = z.output<typeof inHandChoice>;

/** Carried out together with the disabling. What is not named stays as it is. */
const inHand = z.array(inHandChoice).max(1000).nullish();

const plain = resource({
  name: 'user',
  base: '/system/user',
  permissions: 'system:user',
  scope: 'organization',
  watches: ['user', 'org', 'rights'],
  rowKey: 'userId',
  row,
  form,
  /** `deptId` takes in the organizations below it, and `nickName` also matches pinyin initials. */
  filters: { userId: rowId, deptId: rowId, nickName: anyText(100), supplierId: rowId },
  columns: (col) => [
    col.text('userName', { search: true, width: 104 }),
    col.text('nickName', { search: true, width: 110 }),
    col.text('deptName', { width: 110 }),
    col.text('roleNames', { computed: true, width: 120 }),
    col.text('supplierName', { sparse: true }),
    col.choice('status', enabledStatuses, { search: true, width: 88 }),
    col.text('phonenumber', { search: true, width: 116 }),
    col.text('badge', { search: true, hidden: true, secret: true }),
    col.flag('hasPrintedBadge', { hidden: true }),
    col.flag('hasPin', { hidden: true }),
    col.text('email', { hidden: true, width: 200 }),
    col.choice('sex', sexes, { hidden: true }),
    col.flag('pending', { hidden: true }),
    col.time('loginDate', { hidden: true }),
    col.time('createTime', { search: true, hidden: true }),
    col.text('remark', { hidden: true }),
  ],
});

/** There are no posts here, but clients of this backend family read them. */
const choices = z.object({ roles: z.array(roleChoice), posts: z.array(z.unknown()) });

const read = { method: 'GET', scope: 'organization', reply: 'top', watches: ['user', 'org'] } as const;
const change = { method: 'PUT', scope: 'organization', output: z.void() } as const;

export const users = {
  ...plain,
  /** With `supplierId` it is that supplier's own user, for good. */
  add: route({ ...plain.add, input: form.extend({ password, supplierId: rowId.nullish() }) }),
  edit: route({ ...plain.edit, input: plain.edit.input.extend({ inHand }) }),
  /** `roles` are those that the user holds and those that the caller could add. */
  get: route({
    ...read,
    path: '/system/user/:id',
    permission: ['system:user:query', 'system:user:edit'],
    input: byId,
    output: choices.extend({ data: row, roleIds, postIds: z.array(rowId) }),
  }),
  /** The roles that the caller could give to a new user. */
  choices: route({
    method: 'GET',
    path: '/system/user/',
    permission: ['system:user:query', 'system:user:add'],
    scope: 'factory',
    reply: 'top',
    input: z.object({ deptId: rowId.optional() }),
    output: choices,
  }),
  changeStatus: route({
    ...change,
    path: '/system/user/changeStatus',
    permission: 'system:user:edit',
    input: z.object({ userId: rowId, status: enabledStatus, inHand }),
  }),
  /** Deletes a registration, unless it has been approved or changed since `version` was loaded. */
  turnDown: route({
    ...change,
    path: '/system/user/turnDown',
    internal: true,
    permission: 'system:user:remove',
    log: 'remove',
    input: z.object({ userId: rowId, version: version.unwrap().unwrap() }),
  }),
  resetPassword: route({
    ...change,
    path: '/system/user/resetPwd',
    permission: 'system:user:resetPwd',
    input: z.object({ userId: rowId, password }),
  }),
  roles: route({
    ...read,
    path: '/system/user/authRole/:id',
    permission: 'system:user:query',
    input: byId,
    output: z.object({ user: row, roles: z.array(roleChoice) }),
  }),
  /** Replaces the set. */
  setRoles: route({
    ...change,
    path: '/system/user/authRole',
    permission: 'system:user:edit',
    body: 'query',
    log: 'grant',
    input: z.object({ userId: rowId, roleIds: roleIds.default([]) }),
  }),
};

/** `password` is the first one of every new user. Without it, they have none until an administrator sets it. */
export const userImport = importOf('user', {
  path: '/system/user/importData',
  templatePath: '/system/user/importTemplate',
  permission: 'system:user:import',
  scope: 'organization',
  input: { password: password.optional() },
});
