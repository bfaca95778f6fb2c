import type { ExportRoute } from '@shared/core/api/contracts';
import type { ImportRoutes } from '@shared/core/api/imports';
import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import type { Route, Sent } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { useT } from '../../state/i18n';
import { addAction, editAction, removeAction, type MaybeAction } from '../actions/action';
import { DialogForm, type FieldsOf } from '../form/DialogForm';
import { useImportAction } from './ImportDialog';
import { usePage } from '../page-context';
import { ListPage, type ListPageProps } from './ListPage';

export interface Resource {
  list: AnyListRoute;
  export?: ExportRoute;
  add: Route;
  edit: Route;
  remove: Route;
}

/** The fields of a resource's form. A row that is being edited has its id among the values. */
export type ResourceFields<R extends Resource> = (t: Translate) => FieldsOf<Sent<R['edit']>>;

interface FormProps<R extends Resource> {
  resource: R;
  fields: ResourceFields<R>;
  /** A new row's starting values, or the row being edited. */
  initial: object;
  editing?: boolean;
}

export function ResourceForm<R extends Resource>({ resource, fields, initial, editing }: FormProps<R>) {
  const t = useT();
  const subject = t(`${resource.list.area}.title`);
  return (
    <DialogForm<Route>
      route={editing ? resource.edit : resource.add}
      title={t(editing ? 'kit.editTitle' : 'kit.addTitle', { subject })}
      fields={fields(t) as FieldsOf<Sent<Route>>}
      initial={initial as Sent<Route>}
      success={() => t(editing ? 'kit.edited' : 'kit.added')}
    />
  );
}

interface Props<R extends Resource, Row = ReceivedRow<R['list']>> extends Omit<
  ListPageProps<R['list']>,
  'source' | 'exportRoute'
> {
  resource: R;
  fields: ResourceFields<R>;
  importRoutes?: ImportRoutes;
  /** A new row's starting values. */
  initial?: Partial<Sent<R['add']>>;
  /** What the question before deleting calls a row. */
  nameOf: (row: Row) => string;
}

/** A list with add, edit, delete and export. `actions` and `rowActions` add to those. */
export function ResourcePage<R extends Resource>({
  resource,
  fields,
  importRoutes,
  initial = {},
  nameOf,
  actions = [],
  rowActions,
  ...list
}: Props<R>) {
  const t = useT();
  const { show } = usePage();
  const importing = useImportAction();
  const { add, edit, remove } = resource;
  const form = (values: object, editing?: boolean) => () =>
    show(<ResourceForm resource={resource} fields={fields} initial={values} editing={editing} />);

  function allRowActions(row: ReceivedRow<R['list']>): MaybeAction[] {
    const fieldsOfRow = row as Record<string, unknown>;
    return [
      editAction(t, edit, form(fieldsOfRow, true)),
      ...(rowActions?.(row) ?? []),
      removeAction(t, remove, fieldsOfRow[resource.list.table.rowKey], nameOf(row)),
    ];
  }

  return (
    <ListPage<R['list']>
      {...list}
      source={resource.list}
      exportRoute={resource.export}
      actions={[addAction(t, add, form(initial)), importRoutes && importing(importRoutes), ...actions]}
      rowActions={allRowActions}
    />
  );
}
