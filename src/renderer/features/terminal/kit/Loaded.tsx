import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { t } from '../api/texts';
import { Button } from './Button';

export const Waiting = () => <div className="waiting" role="progressbar" aria-label={t('terminal.loading')} />;

/** Shows a read's answer, or why there is none. An answer stays when a later refresh fails. */
export function Loaded<T>({ read, children }: { read: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (read.data !== undefined) return children(read.data);
  if (!read.error) return <Waiting />;
  return (
    <>
      <p className="note bad" role="alert">
        {read.error.message}
      </p>
      <Button onClick={() => read.refetch()}>{t('common.retry')}</Button>
    </>
  );
}
