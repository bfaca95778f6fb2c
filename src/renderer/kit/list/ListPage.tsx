import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import { ListPanel, type ListPanelProps } from './ListPanel';
import { QueryForm } from './QueryForm';
import { useColumns } from './use-columns';
import { useList, type Filters, type Sort } from './use-list';

export interface ListPageProps<R extends AnyListRoute, Row = ReceivedRow<R>> extends Omit<
  ListPanelProps<R, Row>,
  'list' | 'totals'
> {
  /** Filters that the page sets and the user does not. */
  fixed?: Filters;
  /** Filters that the page shows in controls of its own. */
  shownApart?: readonly string[];
  firstSort?: Sort;
}

/** Search form, toolbar, table and pager for a list route. A page that does not fit uses `useList` and the same parts. */
export function ListPage<R extends AnyListRoute>({ fixed, shownApart = [], firstSort, ...panel }: ListPageProps<R>) {
  const { searched, ready } = useColumns(panel.source, panel.omit);
  const list = useList(panel.source, { fixed, firstSort, unpaged: !!panel.parentKey });
  return (
    <>
      {ready && searched.length > 0 && (
        <QueryForm
          columns={searched}
          filters={list.filters}
          onSearch={list.setFilters}
          shownApart={[...shownApart, ...Object.keys(fixed ?? {})]}
        />
      )}
      <ListPanel<R> {...panel} list={list} />
    </>
  );
}
