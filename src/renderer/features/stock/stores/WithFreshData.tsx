import { Empty } from 'antd';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Received, Route, Sent } from '@shared/core/api/route';
import { stockLookups } from '@shared/stock/lookups';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { Failure } from '@renderer/kit/Loaded';
import { addressOf } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

interface Props<R extends Route> {
  title: string;
  route: R;
  input: Sent<R>;
  /** Given the answer as it is now, and as it was when the dialog opened. */
  children: (current: Received<R>, first: Received<R>) => ReactNode;
}

/** Shows a dialog only once its data has been fetched afresh, since a form takes its defaults only once. */
export function WithFreshData<R extends Route>({ title, route, input, children }: Props<R>) {
  const { data, error, isFetching, refetch } = useRead(route, input, { quiet: true });
  const [first, setFirst] = useState<{ data: Received<R> }>();
  if (!first && data !== undefined && !isFetching && !error) setFirst({ data });
  if (first) return children(data ?? first.data, first.data);
  return (
    error && (
      <Dialog title={title} footer={null}>
        <Failure message={error.message} onRetry={() => refetch()} />
      </Dialog>
    )
  );
}

function NoStoreroom({ title }: { title: string }) {
  const t = useT();
  const mayAdd = useCan()('cutter:storeroom:add');
  return (
    <Dialog title={title} footer={null}>
      <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('storeroom.empty')}>
        {mayAdd ? <Link to={addressOf('storerooms')}>{t('storeroom.toStorerooms')}</Link> : t('dashboard.askAdmin')}
      </Empty>
    </Dialog>
  );
}

interface StoreroomProps {
  title: string;
  /** The form is of use even in a factory that has no storeroom. */
  optional?: boolean;
  children: (id?: number) => ReactNode;
}

/** Gives the storeroom to start with, where there is only one to choose. */
export function WithStoreroom({ title, optional, children }: StoreroomProps) {
  return (
    <WithFreshData title={title} route={stockLookups.storerooms} input={{ keyword: '' }}>
      {([only, ...others]) =>
        only || optional ? children(others.length === 0 ? only?.value : undefined) : <NoStoreroom title={title} />
      }
    </WithFreshData>
  );
}
