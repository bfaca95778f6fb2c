import { Table, theme, type TableColumnType, type TableProps } from 'antd';
import { useEffect, useRef, type ComponentRef, type HTMLAttributes, type Key, type ReactNode } from 'react';
import { isSortable } from '@shared/core/api/columns';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import type { Action, MaybeAction } from '../actions/action';
import { RowActions } from '../actions/ActionButtons';
import { Below, Cell, RowCell } from './Cell';
import { actionsWidth, columnWidth, showsTime, withChildren, useFittedWidths } from './column-widths';
import type { TitledColumn } from './use-columns';
import type { Sort } from './use-list';
import './list.css';

interface TotalsRowProps {
  /** One per column of the table. Those of check boxes and actions are undefined. */
  columns: readonly (TitledColumn | undefined)[];
  totals: Record<string, number>;
}

/** The sums under a table. Its name goes in the first column that has no sum. */
function TotalsRow({ columns, totals }: TotalsRowProps) {
  const t = useT();
  const named = columns.find((column) => column && !(column.key in totals));
  return (
    <Table.Summary.Row className="totals-row">
      {columns.map((column, index) => {
        const summed = !!column && column.key in totals;
        return (
          <Table.Summary.Cell key={column?.key ?? index} index={index} align={summed ? 'right' : 'left'}>
            {summed && (
              <span data-total={column.key}>
                <Cell column={{ ...column, dictionary: undefined }} value={totals[column.key]} />
              </span>
            )}
            {column && column === named && t('kit.totals')}
          </Table.Summary.Cell>
        );
      })}
    </Table.Summary.Row>
  );
}

export type Cells<Row> = { [Key in keyof Row]?: (row: Row) => ReactNode };

export interface DataTableProps<Row> {
  columns: readonly TitledColumn[];
  rows: readonly Row[];
  rowKey?: string;
  /** Draws a column in its own way. */
  cells?: Cells<Row>;
  rowActions?: (row: Row) => MaybeAction[];
  sorting?: { sort: Sort | undefined; onSort: (sort: Sort | undefined) => void };
  selection?: { keys: Key[]; onChange: (keys: Key[]) => void };
  expandable?: TableProps<Row>['expandable'];
  /** Sums by column, pinned under the rows. */
  totals?: Record<string, number>;
  loading?: boolean;
  empty?: ReactNode;
  /** The rows scroll inside the window's height less 150 px and this. Without it the table is as tall as its rows. */
  heightDifference?: number;
}

export function DataTable<Row extends object>(props: DataTableProps<Row>) {
  const {
    rows,
    rowKey = 'id',
    cells,
    rowActions,
    sorting,
    selection,
    expandable,
    totals,
    loading,
    empty,
    heightDifference,
  } = props;
  const t = useT();
  const can = useCan();
  const { token } = theme.useToken();
  const everyRow = withChildren(rows);
  const columns = props.columns.filter(({ key, sparse }) => !sparse || everyRow.some((row) => row[key as keyof Row]));

  // Rows without a button could otherwise not be scrolled by keyboard, and antd has no prop for it.
  const table = useRef<ComponentRef<typeof Table>>(null);
  useEffect(() =>
    table.current?.nativeElement.querySelector('.ant-table-body, .ant-table-content')?.setAttribute('tabindex', '0'),
  );

  const permitted = (action: MaybeAction): action is Action => !!action && can(action.permission ?? 'signedIn');
  const actionsByRow = everyRow.map((row) => rowActions?.(row).filter(permitted) ?? []);
  const hasActions = actionsByRow.some((actions) => actions.length > 0);
  const forActions = (tight: boolean) => (hasActions ? actionsWidth(actionsByRow, tight, token, t) : 0);
  const forSelection = (tight: boolean) => (selection ? (tight ? 32 : 40) : 0);
  const sorts = (column: TitledColumn) => !!sorting && isSortable(column);
  const isPlain = ({ key }: TitledColumn) => !cells?.[key as keyof Row];
  const valuesIn = ({ key }: TitledColumn) => everyRow.map((row) => row[key as keyof Row]);
  const { widths, tight } = useFittedWidths(
    () => table.current?.nativeElement,
    columns.map((column) =>
      columnWidth(column, valuesIn(column), { sortable: sorts(column), plain: isPlain(column) }, token, t),
    ),
    (isTight) => forActions(isTight) + forSelection(isTight),
  );

  const tableColumns = columns.map((column, index): TableColumnType<Row> => {
    const { key, title, kind, pin } = column;
    const custom = cells?.[key as keyof Row];
    const below = columns.some((other) => other.key === column.below) ? undefined : column.below;
    return {
      key,
      title,
      width: widths[index],
      className: showsTime(column) ? 'cell-time' : undefined,
      onCell: () => ({ 'data-column': key }) as HTMLAttributes<HTMLElement>,
      fixed: pin === 'none' ? undefined : pin,
      align: kind === 'number' || kind === 'money' || kind === 'unitPrice' ? 'right' : 'left',
      ellipsis: { showTitle: false },
      sorter: sorts(column),
      sortOrder: sorting?.sort?.orderByColumn === key ? `${sorting.sort.isAsc}end` : null,
      render: (_, row) => (
        <>
          {custom ? custom(row) : <RowCell column={column} row={row} />}
          {below && <Below value={row[below as keyof Row]} />}
        </>
      ),
    };
  });

  if (rowActions && hasActions) {
    tableColumns.push({
      key: 'actions',
      title: t('kit.actions'),
      fixed: 'end',
      width: forActions(tight),
      render: (_, row) => <RowActions actions={rowActions(row)} />,
    });
  }

  const summed = [...(selection ? [undefined] : []), ...tableColumns.map((_, index) => columns[index])];
  const summary = totals && rows.length > 0 && (
    <Table.Summary fixed>
      <TotalsRow columns={summed} totals={totals} />
    </Table.Summary>
  );

  return (
    <Table<Row>
      ref={table}
      className={tight ? 'data-table data-table-tight' : 'data-table'}
      style={{ '--beside-rows': `${150 + (heightDifference ?? 0)}px` } as TableProps['style']}
      columns={tableColumns}
      dataSource={rows}
      rowKey={rowKey}
      loading={{ spinning: !!loading, delay: 200 }}
      pagination={false}
      showSorterTooltip={false}
      expandable={expandable}
      summary={summary ? () => summary : undefined}
      locale={empty === undefined ? undefined : { emptyText: empty }}
      rowSelection={
        selection && {
          selectedRowKeys: selection.keys,
          onChange: selection.onChange,
          columnWidth: forSelection(tight),
          fixed: true,
        }
      }
      scroll={{
        x: tableColumns.reduce((sum, { width }) => sum + Number(width), forSelection(tight)),
        y: heightDifference === undefined ? undefined : 'var(--table-height)',
      }}
      onChange={(_page, _filters, sorter) => {
        const { columnKey, order } = [sorter].flat()[0] ?? {};
        sorting?.onSort(
          order ? { orderByColumn: String(columnKey), isAsc: order === 'ascend' ? 'asc' : 'desc' } : undefined,
        );
      }}
    />
  );
}
