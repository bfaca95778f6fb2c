import * as z from 'zod';
import type { Area, FieldName, MessageKey } from '../i18n/messages';
import type { Permission, ResourcePermissions, Topic } from '../permissions';
import { exportChoice } from './column-choices';
import { columnBuilder, type Column, type ColumnBuilder } from './columns';
import { listInput, type AnyListRoute, type ListRoute, type Shape } from './list';
import { optionList, optionsQuery, type OptionsRoute } from './options';
import type { Access, OtherCallers, Route, RouteDeclaration, ScopeKind } from './route';
import { rowId, rowIds, version } from './values';

interface TableDeclaration<A extends Area, Row extends Shape, Filters extends Shape> {
  name: string;
  /** By default the area's. An area's second list needs one of its own. */
  title?: MessageKey;
  scope: ScopeKind;
  watches: readonly Topic[];
  row: z.ZodObject<Row>;
  columns: (col: ColumnBuilder<keyof Row & FieldName<A>>) => Column[];
  /** Filters that the list's query applies itself. */
  filters?: Filters;
  /** Answers with every row, as a flat array under `data`. For trees. */
  unpaged?: boolean;
}

type NoFilters = Record<never, z.ZodType>;

/** A file's bytes, with the name to save it under. */
export const download = z.object({ name: z.string(), bytes: z.instanceof(Uint8Array) });
export type ExportRoute = Route<z.ZodObject, typeof download>;

/** The helpers that declare an area's routes. The area is where their title and field labels are looked up. */
export function contractsOf<A extends Area>(area: A) {
  const route = <Input extends z.ZodObject, Output extends z.ZodType>(
    declaration: RouteDeclaration<Input, Output>,
  ): Route<Input, Output, A> => ({ area, ...declaration });

  function list<Row extends Shape, Filters extends Shape = NoFilters>(
    declaration: TableDeclaration<A, Row, Filters> & {
      path: string;
      permission: Access;
      rowKey?: keyof Row & string;
      internal?: boolean;
    } & OtherCallers,
  ): ListRoute<Row, Filters, A> {
    const { name, path, permission, scope, watches, row, filters, unpaged, internal, rowKey = 'id' } = declaration;
    const columns = declaration.columns(columnBuilder());
    const input = listInput(row.shape, columns, filters);
    const output = z.object({ total: z.int(), rows: z.array(row) });
    const title = declaration.title ?? (`${area}.title` as MessageKey);
    const table = { name, title, rowKey, row, columns, ownFilters: Object.keys(filters ?? {}) };
    return {
      ...route({
        method: 'GET',
        path,
        permission,
        scope,
        watches,
        input,
        output,
        internal,
        openTo: declaration.openTo,
        reply: unpaged ? 'rows' : 'top',
      }),
      table,
    };
  }

  /** The same rows and filters as a list, all pages, as a workbook. */
  const exportOf = ({ path, scope, input, internal, openTo }: AnyListRoute, permission: Permission): ExportRoute =>
    route({
      method: 'POST',
      path: `${path.replace(/\/list$/, '')}/export`,
      permission,
      scope,
      input: input.extend(exportChoice.shape),
      internal,
      openTo,
      output: download,
      body: 'form',
      reply: 'file',
      log: 'export',
    });

  /** What a picker of these records searches. */
  const options = (
    declaration: {
      path: string;
      permission: Access;
      scope: ScopeKind;
      watches: readonly Topic[];
      internal?: boolean;
    } & OtherCallers,
  ): OptionsRoute => route({ method: 'GET', input: optionsQuery, output: optionList, ...declaration });

  /** The six routes of a plain resource. Rules that span fields go on `form` with `refine`. */
  function resource<
    Row extends Shape,
    Form extends Shape,
    Filters extends Shape = NoFilters,
    const Key extends keyof Row & string = 'id',
  >(
    declaration: TableDeclaration<A, Row, Filters> & {
      base: string;
      permissions: ResourcePermissions;
      form: z.ZodObject<Form>;
      rowKey?: Key;
    },
  ) {
    const { base, permissions, scope, watches, row, form, rowKey = 'id' } = declaration;
    const rows = list({ ...declaration, path: `${base}/list`, permission: `${permissions}:list` });
    const identified = (form as z.ZodObject).safeExtend({ [rowKey]: rowId, version }) as unknown as z.ZodObject<
      Form & Record<Key, typeof rowId> & { version: typeof version }
    >;
    return {
      list: rows,
      export: exportOf(rows, `${permissions}:export`),
      get: route({
        method: 'GET',
        path: `${base}/:id`,
        permission: `${permissions}:query`,
        scope,
        watches,
        input: z.object({ id: rowId }),
        output: row,
      }),
      add: route({
        method: 'POST',
        path: base,
        permission: `${permissions}:add`,
        scope,
        input: form,
        output: row,
        log: 'add',
      }),
      edit: route({
        method: 'PUT',
        path: base,
        permission: `${permissions}:edit`,
        scope,
        input: identified,
        output: row,
      }),
      remove: route({
        method: 'DELETE',
        path: `${base}/:ids`,
        permission: `${permissions}:remove`,
        scope,
        input: z.object({ ids: rowIds }),
        output: z.void(),
      }),
    };
  }

  return { route, list, exportOf, options, resource };
}
