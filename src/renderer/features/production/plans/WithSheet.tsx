import type { ReactNode } from 'react';
import { productionPlans, type OrderSheet } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { Failure, Loading } from '@renderer/kit/Loaded';

interface Props {
  orderId: number;
  title: string;
  children: (sheet: OrderSheet) => ReactNode;
}

/** Holds a dialog back until its order has been read afresh, since a form takes its defaults only once. */
export function WithSheet({ orderId, title, children }: Props) {
  const query = useRead(productionPlans.sheet, { id: orderId }, { quiet: true });
  const { data, error, isFetchedAfterMount } = query;
  if (data && isFetchedAfterMount) return children(data);
  return (
    <Dialog title={title} footer={null}>
      {error ? <Failure message={error.message} onRetry={() => query.refetch()} /> : <Loading />}
    </Dialog>
  );
}
