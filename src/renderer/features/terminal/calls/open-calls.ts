import type { Received } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { useRead } from '../api/queries';
import { useCan } from '../api/session';
import { routes } from './routes';

export type OpenCall = Received<typeof routes.open>['calls'][number];

export const callPermissions = ['production:output:report', 'production:call:answer'] as const;

/** Polled as well as pushed, since each call says how long it has waited. */
export function useOpenCalls() {
  const can = useCan();
  return useRead(routes.open, {}, { enabled: can(callPermissions), poll: minute / 2 });
}
