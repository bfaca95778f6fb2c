import { SettingOutlined } from '@ant-design/icons';
import { Empty } from 'antd';
import { useLayoutEffect, useRef, useState, type Key, type ReactNode } from 'react';
import type { ExportRoute } from '@shared/core/api/contracts';
import { tableIdOf, type AnyListRoute, type ReceivedRow } from '@shared/core/api/list';
import { toTree } from '@shared/core/tree';
import { layouts } from '@shared/system/tables';
import { useT } from '../../state/i18n';
import { usePermitted, type MaybeAction } from '../actions/action';
import { ActionButtons } from '../actions/ActionButtons';
import { Failure } from '../Loaded';
import { usePage } from '../page-context';
import { SaveViewButton } from '../saved-views/SaveViewButton';
import { LayoutDialog } from './columns/LayoutEditor';
import { DataTable, type Cells } from './DataTable';
import { ExportButton } from './ExportButton';
import { Pager } from './Pager';
import { withoutDeleted } from './tree-rows';
import { useColumns } from './use-columns';
import type { useList } from './use-list';

/** Makes the table in a panel just fill the window. It sets the table's style itself, so no row is rendered again. */
function useFillHeight() {
  const panel = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const element = panel.current;
    const page = element?.closest<HTMLElement>('.page');
    if (!element || !page) return undefined;
    const measure = () => {
      const body = element.querySelector<HTMLElement>('.ant-table-body');
      if (!body || page.hidden) return;
      const { paddingBottom, minHeight } = getComputedStyle(page);
      const header = (page.closest('#root')?.clientHeight ?? 0) - Number.parseFloat(minHeight);
      const used =
        element.getBoundingClientRect().bottom - page.getBoundingClientRect().top + Number.parseFloat(paddingBottom);
      const others = Math.ceil(header + used - body.getBoundingClientRect().height - 0.05);
      body.style.setProperty('--beside-rows', `${others}px`);
    };
    const observer = new ResizeObserver(measure);
    // The header grows by a banner.
    for (const watched of [page, element, ...document.querySelectorAll('.layout-header')]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);

  return panel;
}

/** The toolbar button that opens a list's column editor. */
function useLayoutAction({ table }: AnyListRoute): MaybeAction {
  const t = useT();
  const { show } = usePage();
  return {
    permission: layouts.get,
    label: t('columns.button'),
    icon: <SettingOutlined />,
    run: () => show(<LayoutDialog tableId={tableIdOf(table)} />),
  };
}

export interface ListPanelProps<R extends AnyListRoute, Row = ReceivedRow<R>> {
  source: R;
  list: ReturnType<typeof useList<R>>;
  exportRoute?: ExportRoute;
  /** The toolbar. Its primary action is also offered when the list is empty. */
  actions?: MaybeAction[];
  rowActions?: (row: Row) => MaybeAction[];
  /** Gives the rows check boxes, and the toolbar these actions on the ticked ones. */
  bulkActions?: (rows: Row[]) => MaybeAction[];
  cells?: Cells<Row>;
  /** A line of its own under a row, across the table. A row that gives nothing has none. */
  underRow?: (row: Row) => ReactNode;
  /** The keys of columns that `cells` or `underRow` show. They keep their own column in an export. */
  merged?: readonly string[];
  /** Sums over every page, pinned under the rows. */
  totals?: Record<string, number>;
  /** Nests the rows by this field, and shows them all rather than by pages. */
  parentKey?: keyof Row & string;
  /** The keys of columns that mean nothing in this factory. Give the same array each time. */
  omit?: readonly string[];
  /** What to do first, when there are no rows at all. */
  emptyHint?: string;
  /** In the toolbar, after the actions. */
  note?: ReactNode;
}

/** Toolbar, table and pager: a list page without its search form. */
export function ListPanel<R extends AnyListRoute>({
  source,
  list,
  exportRoute,
  actions = [],
  rowActions,
  bulkActions,
  cells,
  underRow,
  merged,
  totals,
  parentKey,
  omit,
  emptyHint,
  note,
}: ListPanelProps<R>) {
  type Row = ReceivedRow<R> & Record<string, unknown>;
  const t = useT();
  const { shown, ready } = useColumns(source, omit);
  const arranging = useLayoutAction(source);
  const panel = useFillHeight();
  const [ticked, setTicked] = useState<Key[]>([]);
  const [collapsed, setCollapsed] = useState<readonly Key[]>([]);

  const { query, total } = list;
  const rows = list.rows as Row[];
  const keyOf = (row: Row) => row[source.table.rowKey] as Key;
  const tickedRows = rows.filter((row) => ticked.includes(keyOf(row)));
  const bulk = usePermitted(bulkActions?.(tickedRows) ?? []).map((action) => ({
    ...action,
    disabled: action.disabled || tickedRows.length === 0,
  }));
  const importable = actions.some((action) => action && action.imports);

  function emptyState() {
    if (query.error) return <Failure message={query.error.message} onRetry={() => query.refetch()} />;
    if (query.isPending) return <div style={{ height: 120 }} />;
    if (Object.keys(list.filters).length > 0)
      return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('kit.noMatch')} />;
    return (
      <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={emptyHint ?? t('kit.noRows')}>
        <ActionButtons actions={actions.filter((action) => action && action.primary)} />
      </Empty>
    );
  }

  return (
    <section
      ref={panel}
      className="panel list-panel"
      style={ready ? undefined : { visibility: 'hidden' }}
      aria-busy={!ready || query.isPending || query.isPlaceholderData}
    >
      <div className="list-toolbar">
        <ActionButtons actions={[...actions, ...bulk]} />
        <span className="list-note muted">{note}</span>
        <div className="list-tools">
          <SaveViewButton />
          {exportRoute && (
            <ExportButton route={exportRoute} selection={list.selection} omit={omit} importable={importable} />
          )}
          <ActionButtons actions={[arranging]} />
        </div>
      </div>
      <DataTable<Row>
        columns={merged ? shown.filter(({ key }) => !merged.includes(key)) : shown}
        rows={parentKey ? withoutDeleted(toTree(rows, keyOf, (row) => row[parentKey])) : rows}
        rowKey={source.table.rowKey}
        cells={cells as Cells<Row>}
        rowActions={rowActions}
        totals={totals}
        sorting={{ sort: list.sort, onSort: list.setSort }}
        selection={bulk.length > 0 ? { keys: ticked, onChange: setTicked } : undefined}
        expandable={
          underRow
            ? {
                expandedRowKeys: rows.map(keyOf),
                rowExpandable: (row) => !!underRow(row),
                expandedRowRender: underRow,
                showExpandColumn: false,
                expandedRowClassName: 'under-row',
              }
            : parentKey && {
                expandedRowKeys: rows.map(keyOf).filter((key) => !collapsed.includes(key)),
                onExpand: (open, row) =>
                  setCollapsed(open ? collapsed.filter((key) => key !== keyOf(row)) : [...collapsed, keyOf(row)]),
              }
        }
        loading={!query.error && (query.isPending || query.isPlaceholderData)}
        empty={emptyState()}
        heightDifference={0}
      />
      {!parentKey && <Pager total={total} pageNum={list.pageNum} pageSize={list.pageSize} onChange={list.setPage} />}
    </section>
  );
}
