import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import type { ScopeKind } from '../core/api/route';
import { instant, nothing, rowId, rowIds, text, searchText } from '../core/api/values';
import type { Area } from '../core/i18n/messages';
import type { Permission } from '../core/permissions';

export const logResults = choices('operationLog.result', { '0': 'green', '1': 'red' });

/** In the order of `logKinds`. */
export const businessTypes = choices('operationLog.kind', {
  '0': 'default',
  '1': 'green',
  '2': 'blue',
  '3': 'red',
  '4': 'purple',
  '5': 'cyan',
  '6': 'geekblue',
  '7': 'orange',
  '8': 'lime',
  '9': 'volcano',
});

/** Deleting some of a log's entries, and all that the caller may reach. */
export function logRemovals(area: Area, base: string, permission: Permission, scope: ScopeKind) {
  const { route } = contractsOf(area);
  const common = { method: 'DELETE', permission, scope, output: z.void() } as const;
  return {
    remove: route({ ...common, path: `${base}/:ids`, input: z.object({ ids: rowIds }) }),
    clean: route({ ...common, path: `${base}/clean`, input: nothing, log: 'clear' }),
  };
}

export type LogRemovals = ReturnType<typeof logRemovals>;

const operations = contractsOf('operationLog');

const operationList = operations.list({
  name: 'operationLog',
  path: '/system/operlog/list',
  permission: 'system:operlog:list',
  scope: 'organization',
  watches: ['log'],
  rowKey: 'operId',
  row: z.object({
    operId: rowId,
    title: z.string(),
    businessType: z.int().min(0).max(9),
    method: z.string(),
    requestMethod: z.string(),
    /** 1 is a person and 0 a program. */
    operatorType: z.int(),
    operName: z.string(),
    /** Null where no user did it, or that user has been deleted. */
    userId: rowId.nullable(),
    /** Of the key with which a program did it. */
    apiKeyName: z.string().optional(),
    deptName: z.string().nullable(),
    operUrl: z.string(),
    operIp: z.string(),
    operParam: z.string(),
    /** Always null here, since a reply can hold a secret. */
    jsonResult: z.string().nullable(),
    status: z.int().min(0).max(1),
    errorMsg: z.string(),
    operTime: instant,
    costTime: z.int(),
  }),
  filters: { title: searchText },
  columns: (col) => [
    col.time('operTime', { search: true, history: true }),
    col.text('title', { search: true, width: 150, unsorted: true }),
    col.text('operName', { search: true, width: 110 }),
    col.text('apiKeyName', { search: true, hidden: true, unsorted: true }),
    col.choice('businessType', businessTypes, { search: true, width: 96 }),
    col.text('operUrl', { width: 210 }),
    col.text('operIp', { search: true, width: 124 }),
    col.choice('status', logResults, { search: true, width: 90 }),
    col.text('deptName', { hidden: true }),
    col.text('requestMethod', { hidden: true, width: 90 }),
    col.text('operParam', { hidden: true, unsorted: true, width: 300 }),
    col.text('errorMsg', { hidden: true, computed: true, width: 300 }),
    col.number('costTime', { hidden: true }),
  ],
});

export const operationLog = {
  list: operationList,
  export: operations.exportOf(operationList, 'system:operlog:export'),
  ...logRemovals('operationLog', '/system/operlog', 'system:operlog:remove', 'organization'),
};

const signIns = contractsOf('signInLog');

const signInList = signIns.list({
  name: 'signInLog',
  path: '/system/logininfor/list',
  permission: 'system:logininfor:list',
  scope: 'organization',
  watches: ['log', 'session'],
  rowKey: 'infoId',
  row: z.object({
    infoId: rowId,
    userName: z.string(),
    /** Null where nobody had that name, or that user has been deleted. */
    userId: rowId.nullable(),
    ipaddr: z.string(),
    status: logResults.schema,
    msg: z.string(),
    accessTime: instant,
    /** Whether the name is locked now. Only our server says. */
    locked: z.boolean(),
  }),
  columns: (col) => [
    col.time('accessTime', { search: true, history: true }),
    col.text('userName', { search: true, width: 200 }),
    col.choice('status', logResults, { search: true, width: 90 }),
    col.text('msg', { computed: true, width: 280 }),
    col.text('ipaddr', { search: true }),
  ],
});

export const signInLog = {
  list: signInList,
  export: signIns.exportOf(signInList, 'system:logininfor:export'),
  ...logRemovals('signInLog', '/system/logininfor', 'system:logininfor:remove', 'organization'),
  unlock: signIns.route({
    method: 'GET',
    path: '/system/logininfor/unlock/:userName',
    permission: 'system:logininfor:unlock',
    scope: 'organization',
    input: z.object({ userName: text(100) }),
    output: z.void(),
    log: 'edit',
  }),
};
