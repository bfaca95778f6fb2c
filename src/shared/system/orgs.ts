import * as z from 'zod';
import { enabledStatuses } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import {
  anyText,
  byId,
  email,
  enabledStatus,
  instant,
  nothing,
  optionalText,
  orKept,
  rowId,
  sortNumber,
  text,
  whole,
} from '../core/api/values';

const { resource, route } = contractsOf('org');

/** The company's `parentId`. */
export const noParent = 0;
const parentId = whole(noParent, 2 ** 31 - 1);

const row = z.object({
  deptId: rowId,
  parentId,
  parentName: z.string().nullable(),
  /** The ids above it, from the top: "0,1,4". */
  ancestors: z.string(),
  deptName: z.string(),
  orderNum: z.int(),
  leader: z.string(),
  phone: z.string(),
  email: z.string(),
  status: enabledStatus,
  delFlag: z.string(),
  createTime: instant,
  version: z.int(),
});

const orgNode = z.object({
  id: rowId,
  label: z.string(),
  disabled: z.boolean().optional(),
  /** The name's pinyin initials. */
  terms: z.string().optional(),
  get children() {
    return z.array(orgNode).optional();
  },
});
export type OrgNode = z.output<typeof orgNode>;

const read = { method: 'GET', scope: 'organization', watches: ['org'] } as const;

/** The wire calls an organization a department. */
export const orgs = {
  ...resource({
    name: 'org',
    base: '/system/dept',
    permissions: 'system:dept',
    scope: 'organization',
    watches: ['org'],
    rowKey: 'deptId',
    unpaged: true,
    row,
    filters: { deptId: rowId, parentId, deptName: optionalText(100) },
    form: z.object({
      parentId,
      deptName: text(30),
      orderNum: sortNumber,
      leader: orKept(anyText(30)),
      // Often a landline or an extension, so the rule for people's mobile numbers does not apply.
      phone: orKept(anyText(20)),
      email: orKept(email),
      status: enabledStatus.nullish(),
    }),
    columns: (col) => [
      col.text('deptName', { search: true, width: 280 }),
      col.text('parentName', { hidden: true }),
      col.text('leader'),
      col.text('phone'),
      col.text('email', { hidden: true, width: 200 }),
      col.number('orderNum'),
      col.choice('status', enabledStatuses, { search: true }),
      col.time('createTime', { hidden: true }),
    ],
  }),
  /** The list without one organization and those below it: where it could be moved to. */
  listExcluding: route({
    ...read,
    path: '/system/dept/list/exclude/:id',
    permission: 'system:dept:list',
    input: byId,
    output: z.array(row),
  }),
  /** The organizations that any of the caller's roles reaches. */
  tree: route({
    ...read,
    path: '/system/dept/treeselect',
    permission: 'signedIn',
    input: nothing,
    output: z.array(orgNode),
  }),
  /** The path that newer clients use beside the list of users. */
  userTree: route({
    ...read,
    path: '/system/user/deptTree',
    permission: 'system:user:list',
    input: nothing,
    output: z.array(orgNode),
  }),
};
