import type { ReactNode } from 'react';
import { Failure } from './Failure';
import { Loading } from './Loading';

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or that it is loading, or why it failed. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure message={query.error.message} onRetry={() => query.refetch()} /> : <Loading />;
}
