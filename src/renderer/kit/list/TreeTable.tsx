import { useQueries } from '@tanstack/react-query';
import { useId, useState, type Key } from 'react';
import type { Topic } from '@shared/core/permissions';
import { useShowing } from '../../state/showing';
import { DataTable, type DataTableProps } from './DataTable';
import { withoutDeleted, type TreeRow } from './tree-rows';

interface Props<Row> extends Omit<DataTableProps<Row>, 'expandable'> {
  /** Fetches what is below a row that says `hasChildren`, when it is opened and again after a change. */
  lazy?: { load: (row: Row) => Promise<readonly Row[]>; watches?: readonly Topic[] };
}

/** A table of rows that the server has nested in `children`, or will send on request. */
export function TreeTable<Row extends TreeRow<Row>>({ rows, lazy, loading, ...table }: Props<Row>) {
  const id = useId();
  const showing = useShowing();
  const [opened, setOpened] = useState<readonly Row[]>([]);
  const keyOf = (row: Row) => row[(table.rowKey ?? 'id') as keyof Row] as Key;

  const asked = opened.filter((row) => row.hasChildren && !row.children?.length);
  const answers = useQueries({
    queries: asked.map((row) => ({
      queryKey: ['children', id, keyOf(row)],
      queryFn: () => lazy?.load(row) ?? [],
      meta: { watches: lazy?.watches ?? [] },
      enabled: showing,
    })),
  });
  const answerFor = (row: Row) => answers[asked.findIndex((parent) => keyOf(parent) === keyOf(row))];
  const failed = (row: Row) => !!answerFor(row)?.isLoadingError;

  function withChildren(row: Row): Row {
    if (row.children) return { ...row, children: row.children.map(withChildren) };
    if (!row.hasChildren || !lazy) return row;
    // An empty list is what gives a row its expand button.
    return { ...row, children: withoutDeleted(answerFor(row)?.data ?? []).map(withChildren) };
  }

  function toggle(open: boolean, row: Row) {
    if (failed(row)) void answerFor(row)?.refetch();
    const others = opened.filter((other) => keyOf(other) !== keyOf(row));
    setOpened(open ? [...others, row] : others);
  }

  return (
    <DataTable<Row>
      {...table}
      rows={withoutDeleted(rows).map(withChildren)}
      loading={loading || answers.some((answer) => answer.isLoading)}
      expandable={{ expandedRowKeys: opened.filter((row) => !failed(row)).map(keyOf), onExpand: toggle }}
    />
  );
}
