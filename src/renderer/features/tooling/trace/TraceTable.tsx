import type { ReactNode } from 'react';
import { columnBuilder, type Column, type ColumnBuilder } from '@shared/core/api/columns';
import type { FieldName } from '@shared/core/i18n/messages';
import { DataTable, type DataTableProps } from '@renderer/kit/list/DataTable';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import './trace.css';

interface Props<Row> extends Pick<DataTableProps<Row>, 'rows' | 'rowKey' | 'cells' | 'rowActions'> {
  title: string;
  /** Beside the title. */
  extra?: ReactNode;
  columns: (col: ColumnBuilder<keyof Row & FieldName<'lot'>>) => Column[];
  /** Said instead of an empty table. */
  none?: string;
  /** How the rows were chosen. */
  rule?: string;
}

/** One part of a trace. It is never paged, so that nothing is overlooked. */
export function TraceTable<Row extends object>({ title, extra, columns, none, rule, ...table }: Props<Row>) {
  const t = useT();
  const titled = columns(columnBuilder()).map((column) => Object.assign(column, { title: t.field('lot', column.key) }));
  return (
    <Panel title={title} extra={extra}>
      {table.rows.length > 0 ? <DataTable<Row> {...table} columns={titled} /> : <div>{none}</div>}
      {rule && <p className="trace-rule muted">{rule}</p>}
    </Panel>
  );
}
