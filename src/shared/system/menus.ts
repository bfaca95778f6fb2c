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
  rule,
  searchText,
  text,
  sortNumber,
  whole,
} from '../core/api/values';

const { resource, route } = contractsOf('menuEntry');

export const menuTypes = choices('menuEntry.type', { M: 'blue', C: 'green', F: 'default' });
export const visibilities = choices('menuEntry.visibility', { '0': 'green', '1': 'orange' });

/** An external link is a directory or a page whose path is a web address. */
export const isLink = (path: string) => /^https?:\/\//.test(path);

const idOrZero = z.int32().min(0);

/** 0 stands for a role that is still to be added. */
export const roleIdOrNew = z.object({ roleId: idOrZero });

const choiceNode = z.object({
  id: rowId,
  label: z.string(),
  menuType: menuTypes.schema.optional(),
  get children() {
    return z.array(choiceNode).optional();
  },
});
export type ChoiceNode = z.output<typeof choiceNode>;

/** Menu entries or organizations, to tick for a role. */
export const choiceTree = z.array(choiceNode);

function isJsonObject(source: string): boolean {
  try {
    const value: unknown = JSON.parse(source);
    return typeof value === 'object' && value !== null && !Array.isArray(value);
  } catch {
    return false;
  }
}

/** "0" is yes, as in `status`. */
const yesAsZero = enabledStatus;

// An edit keeps what it leaves out or sends as null.
const form = z
  .object({
    parentId: idOrZero.nullish(),
    menuType: menuTypes.schema,
    /** In simplified Chinese, which stands in for the other two when they are empty. */
    menuName: text(50),
    menuNameTw: anyText(50).nullish(),
    menuNameEn: anyText(50).nullish(),
    orderNum: sortNumber,
    path: anyText(200).nullish(),
    component: anyText(200).nullish(),
    query: anyText(255)
      .refine((query) => query === '' || isJsonObject(query), rule('menuEntry.error.query'))
      .nullish(),
    perms: anyText(100).nullish(),
    icon: anyText(100).nullish(),
    isFrame: yesAsZero.nullish(),
    isCache: yesAsZero.nullish(),
    visible: yesAsZero.nullish(),
    affix: flag.nullish(),
    status: enabledStatus.nullish(),
  })
  .refine(
    ({ menuType, isFrame, path }) => menuType === 'F' || !isFrame || isLink(path ?? ''),
    rule('menuEntry.error.address', { field: 'path' }),
  );

const base = '/system/menu';
const forRoles = {
  method: 'GET',
  permission: ['system:role:query', 'system:role:add', 'system:role:edit', 'system:menu:list'],
} as const;

export const menus = {
  ...resource({
    name: 'menu',
    base,
    permissions: 'system:menu',
    scope: 'factory',
    watches: ['rights'],
    unpaged: true,
    rowKey: 'menuId',
    row: z.object({
      menuId: rowId,
      /** 0 at the top level. */
      parentId: z.int(),
      menuType: menuTypes.schema,
      menuName: z.string(),
      menuNameTw: z.string(),
      menuNameEn: z.string(),
      orderNum: z.int(),
      path: z.string(),
      component: z.string(),
      query: z.string(),
      perms: z.string(),
      icon: z.string(),
      isFrame: yesAsZero,
      isCache: yesAsZero,
      visible: yesAsZero,
      affix: flag,
      status: enabledStatus,
      builtIn: z.boolean(),
      createTime: instant,
      version: z.int(),
    }),
    form,
    filters: { menuName: searchText, withoutButtons: z.boolean() },
    columns: (col) => [
      col.text('menuName', { search: true, width: 210 }),
      col.text('menuNameTw', { hidden: true }),
      col.text('menuNameEn', { hidden: true }),
      col.choice('menuType', menuTypes, { width: 90 }),
      col.text('path', { width: 230 }),
      col.text('component', { hidden: true }),
      col.text('perms', { width: 190 }),
      col.number('orderNum', { width: 70 }),
      col.choice('visible', visibilities, { search: true, width: 90 }),
      col.choice('status', enabledStatuses, { search: true, width: 90 }),
      col.time('createTime', { hidden: true }),
    ],
  }),
  /** The entries that the caller could grant. */
  tree: route({ ...forRoles, path: `${base}/treeselect`, scope: 'factory', input: nothing, output: choiceTree }),
  treeOfRole: route({
    ...forRoles,
    path: `${base}/roleMenuTreeselect/:roleId`,
    scope: 'organization',
    reply: 'top',
    input: roleIdOrNew,
    output: z.object({ menus: choiceTree, checkedKeys: z.array(rowId) }),
  }),
  reorder: route({
    method: 'PUT',
    path: `${base}/updateSort`,
    permission: 'system:menu:edit',
    scope: 'factory',
    input: z
      .object({ menuIds: commaList(rowIds), orderNums: commaList(z.array(whole())) })
      .refine(
        ({ menuIds, orderNums }) => menuIds.length === orderNums.length,
        rule('menuEntry.error.unevenOrder', { field: 'orderNums' }),
      ),
    output: z.void(),
  }),
};

function commaList(numbers: z.ZodType<number[], number[]>) {
  return text(11_000)
    .transform((list) => list.split(',').map((item) => (item.trim() ? Number(item) : Number.NaN)))
    .pipe(numbers);
}
