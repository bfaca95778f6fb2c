import type { AnyListRoute } from '@shared/core/api/list';
import type { Route } from '@shared/core/api/route';
import type { Report } from '@shared/core/api/report';
import { useRead } from '../../api/queries';
import type { MaybeAction } from '../actions/action';
import { ListPanel, type ListPanelProps } from '../list/ListPanel';
import { QueryForm } from '../list/QueryForm';
import { useColumns } from '../list/use-columns';
import { useList, type Filters } from '../list/use-list';

/** The sums of every row that the filters leave. A refusal is the list's to show. */
export const useTotals = (totals: Route, filters: Filters) =>
  useRead(totals, filters, { keepPrevious: true, quiet: true }).data as Record<string, number> | undefined;

interface Props<R extends AnyListRoute> extends Pick<
  ListPanelProps<R>,
  'bulkActions' | 'cells' | 'emptyHint' | 'note' | 'omit' | 'rowActions'
> {
  report: Pick<Report<R>, 'list' | 'export'> & { totals: Route };
  /** Given the filters and the order that the user has chosen, and how many rows they leave. */
  actions?: (selection: Filters, total: number) => MaybeAction[];
}

/** A list page with a totals row. */
export function ReportPage<R extends AnyListRoute>({ report, actions, ...panel }: Props<R>) {
  const { searched, ready } = useColumns(report.list, panel.omit);
  const list = useList(report.list);
  const totals = useTotals(report.totals, list.filters);
  return (
    <>
      {ready && searched.length > 0 && (
        <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} />
      )}
      <ListPanel<R>
        {...panel}
        source={report.list}
        list={list}
        exportRoute={report.export}
        totals={totals}
        actions={actions?.(list.selection, list.total)}
      />
    </>
  );
}
