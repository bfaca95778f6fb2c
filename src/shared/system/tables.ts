import * as z from 'zod';
import { columnChoices, dictionaryLabel, placedColumn } from '../core/api/column-choices';
import { contractsOf } from '../core/api/contracts';
import { flag, nothing, optionalText, rowId, text, version } from '../core/api/values';

const mostColumns = 200;
const signedIn = { permission: 'signedIn', scope: 'factory' } as const;
const watches = ['table', 'rights'] as const;

export const views = ['me', 'default'] as const;
export type View = (typeof views)[number];
const view = z.enum(views);

const layout = z.object({
  tableId: rowId,
  tableName: z.string(),
  title: z.string(),
  /** Whether this view has a layout of its own, or only follows the one below it. */
  saved: z.boolean(),
  /** Of everyone's layout. A user's own is not checked. */
  version: z.int(),
  columns: z.array(placedColumn.extend({ label: z.string(), locked: z.boolean() })),
});

const layoutRoute = contractsOf('columns').route;
const layoutBase = '/produce/prdTableConf';
const ofTable = { path: `${layoutBase}/dynamic-table/:tableId/:view`, input: z.object({ tableId: rowId, view }) };
const saving = {
  ...signedIn,
  path: `${layoutBase}/dynamic-table/:view`,
  input: z.object({ view, tableId: rowId, version, columns: z.array(placedColumn).min(1).max(mostColumns) }),
  output: layout,
  log: 'edit',
} as const;

/** Custom columns. The view `me` needs the list's own permission, and changing `default` needs `tool:gen:edit`. */
export const layouts = {
  /** All that the caller's lists need, in one read: the choices by table name, and the dictionaries that they name. */
  choices: layoutRoute({
    ...signedIn,
    method: 'GET',
    path: `${layoutBase}/choices`,
    watches: ['table', 'dictionary'],
    input: nothing,
    output: z.object({
      tables: z.record(z.string(), columnChoices),
      /** What forms and messages call a relabelled field, by `area.field`. */
      fields: z.record(z.string(), z.string()),
      dictionaries: z.array(z.object({ dictType: z.string(), entries: z.array(dictionaryLabel) })),
    }),
  }),
  /** The tables that the caller may list. */
  tables: layoutRoute({
    ...signedIn,
    method: 'GET',
    path: `${layoutBase}/tables`,
    watches,
    input: nothing,
    output: z.array(layout.pick({ tableId: true, tableName: true, title: true, saved: true })),
  }),
  get: layoutRoute({ ...signedIn, ...ofTable, method: 'GET', watches, output: layout }),
  /** The same as `edit`: either replaces what was there. */
  add: layoutRoute({ ...saving, method: 'POST' }),
  edit: layoutRoute({ ...saving, method: 'PUT' }),
  reset: layoutRoute({ ...signedIn, ...ofTable, method: 'DELETE', output: layout }),
};

export const maxLabelLength = 40;
export const labelFields = { 'zh-CN': 'labelZh', 'zh-TW': 'labelTw', en: 'labelEn' } as const;
const labels = z.object({ labelZh: z.string(), labelTw: z.string(), labelEn: z.string() });
const uses = { listed: z.boolean(), searchable: z.boolean(), exported: z.boolean() };

const definition = z.object({
  tableId: rowId,
  tableName: z.string(),
  title: z.string(),
  customized: z.boolean(),
  version: z.int(),
  columns: z.array(
    labels.extend({
      key: z.string(),
      ...uses,
      dictType: z.string(),
      builtIn: labels,
      /** Whether everyone's layout shows it, as long as it is listed. */
      shownByDefault: z.boolean(),
      locked: z.boolean(),
      canSearch: z.boolean(),
      canExport: z.boolean(),
      canHaveDictionary: z.boolean(),
    }),
  ),
});

const { route, list, exportOf } = contractsOf('table');
const base = '/system/sysTable';
const editing = { permission: 'tool:gen:edit', scope: 'factory', output: definition } as const;
const byTableId = { path: `${base}/:tableId`, input: z.object({ tableId: rowId }) };
/** Empty means the built-in one. */
const label = optionalText(maxLabelLength);

const tableList = list({
  name: 'table',
  path: `${base}/list`,
  permission: 'tool:gen:list',
  scope: 'factory',
  watches: ['table'],
  rowKey: 'tableId',
  row: z.object({
    tableId: rowId,
    tableName: z.string(),
    title: z.string(),
    columnCount: z.int(),
    customized: flag,
    hasDefault: flag,
  }),
  columns: (col) => [
    col.text('title', { search: true, width: 220 }),
    col.text('tableName', { search: true, width: 180 }),
    col.number('columnCount'),
    col.flag('customized', { search: true }),
    col.flag('hasDefault'),
  ],
});

/** Table definitions: each column's labels, where it is used, and its dictionary. */
export const definitions = {
  list: tableList,
  export: exportOf(tableList, 'tool:gen:export'),
  get: route({ ...editing, ...byTableId, method: 'GET', permission: ['tool:gen:list', 'tool:gen:edit'], watches }),
  /** Open to anyone who may list that table. */
  getByName: route({
    ...signedIn,
    method: 'POST',
    path: `${base}/getByName`,
    input: z.object({ tableName: text(100) }),
    output: definition,
    log: 'none',
  }),
  /** Columns that are left out stay as they are. */
  edit: route({
    ...editing,
    method: 'PUT',
    path: base,
    input: z.object({
      tableId: rowId,
      version,
      columns: z
        .array(
          z.object({
            key: text(100),
            labelZh: label,
            labelTw: label,
            labelEn: label,
            ...uses,
            dictType: optionalText(100),
          }),
        )
        .max(mostColumns),
    }),
  }),
  reset: route({ ...editing, ...byTableId, method: 'DELETE' }),
};
