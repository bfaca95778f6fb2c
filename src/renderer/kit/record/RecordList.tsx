import type { ReactNode } from 'react';
import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import { useRead } from '../../api/queries';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import { formatNumber } from '../format';
import { DataTable, type DataTableProps } from '../list/DataTable';
import { useColumns } from '../list/use-columns';
import type { Sort } from '../list/use-list';
import { Loaded } from '../Loaded';
import { linkPermission, PageLink, type LinkTarget } from '../PageLink';
import { Panel } from '../Panel';
import './record.css';

type Row<R extends AnyListRoute> = ReceivedRow<R> & object;

interface Props<R extends AnyListRoute> extends Pick<DataTableProps<Row<R>>, 'cells' | 'rowActions' | 'rowKey'> {
  title: string;
  source: R;
  filters: LinkTarget['filters'];
  sort?: Sort;
  /** The page with the whole list. It opens with the same filters, and those given here. */
  all: LinkTarget;
  /** That link's words, where a count of rows would say nothing. */
  allLabel?: string;
  /** In this order, also those that the whole list hides. */
  columns: readonly (keyof ReceivedRow<R> & string)[];
  /** Those of them that show only while some row has a value. */
  sparse?: readonly string[];
  most?: number;
  /** Said when there are no rows. Without it the section stays away until it has one. */
  empty?: string;
  /** Takes a whole row of `RecordSections`. */
  wide?: boolean;
  /** Above the rows. */
  children?: ReactNode;
}

/** The first rows of a list, as a section of a record's page. It shows only to those who may read that list. */
export function RecordList<R extends AnyListRoute>(props: Props<R>) {
  const {
    title,
    source,
    filters,
    sort,
    all,
    allLabel,
    columns,
    sparse,
    most = 5,
    empty,
    wide,
    children,
    ...table
  } = props;
  const t = useT();
  const can = useCan();
  const allowed = can(source.permission);
  const query = useRead(source, { ...filters, ...sort, pageSize: most } as Sent<R>, { enabled: allowed, quiet: true });
  const { shown } = useColumns(source);
  const { rows = [], total = 0 } = (query.data ?? {}) as { rows?: Row<R>[]; total?: number };
  if (!allowed || (total === 0 && !empty && !query.error)) return null;

  const declared = source.table.columns.map((column) => ({ ...column, title: t.field(source.area, column.key) }));
  const chosen = columns.flatMap((key) => [...shown, ...declared].find((column) => column.key === key) ?? []);
  const link = total > 0 && can(linkPermission(all)) && (
    <PageLink {...all} filters={{ ...filters, ...all.filters }}>
      {allLabel ?? t('kit.record.all', { total: formatNumber(total) })}
    </PageLink>
  );
  return (
    <Panel title={title} extra={link} className={wide ? 'record-wide' : undefined}>
      {children}
      <Loaded query={query}>
        {() =>
          total === 0 ? (
            <p className="record-empty muted">{empty}</p>
          ) : (
            <DataTable
              {...table}
              columns={chosen.map((column) => ({
                ...column,
                pin: 'none',
                sparse: sparse?.includes(column.key) || column.sparse,
              }))}
              rows={rows}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}
