import { ExclamationCircleOutlined } from '@ant-design/icons';
import { Button, Flex, Spin } from 'antd';
import type { ReactNode } from 'react';
import { useT } from '../state/i18n';

export const Loading = () => (
  <div className="centred" aria-busy>
    <Spin delay={200} />
  </div>
);

interface FailureProps {
  message: string;
  onRetry: () => unknown;
  retryLabel?: string;
}

/** Stands where something could not be shown, with the cause and a way to try again. */
export function Failure({ message, onRetry, retryLabel }: FailureProps) {
  const t = useT();
  return (
    <Flex role="alert" vertical align="center" gap={12} style={{ padding: 40, color: 'var(--ink)' }}>
      <ExclamationCircleOutlined aria-hidden style={{ fontSize: 36, color: '#d46b08' }} />
      <span>{message}</span>
      <Button onClick={onRetry}>{retryLabel ?? t('common.retry')}</Button>
    </Flex>
  );
}

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or that it is loading, or why it failed. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure message={query.error.message} onRetry={() => query.refetch()} /> : <Loading />;
}
