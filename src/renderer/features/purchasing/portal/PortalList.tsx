import type { ExportRoute } from '@shared/core/api/contracts';
import type { AnyListRoute } from '@shared/core/api/list';
import { ListPage, type ListPageProps } from '@renderer/kit/list/ListPage';
import { useAccount } from '@renderer/state/account';

const supplierColumn = ['supplierName'];

type Props<R extends AnyListRoute> = Omit<ListPageProps<R>, 'source'> & { of: { list: R; export: ExportRoute } };

/** Only the factory's own people, who may look at any supplier's pages, are told whose a row is. */
export function PortalList<R extends AnyListRoute>({ of, ...rest }: Props<R>) {
  const omit = useAccount().user.supplierId ? supplierColumn : undefined;
  return <ListPage<R> {...rest} source={of.list} exportRoute={of.export} omit={omit} />;
}
