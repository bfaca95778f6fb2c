import { useEffect } from 'react';
import { useParams } from 'react-router-dom';
import { minute } from '@shared/core/time';
import type { JobCard } from '@shared/terminal/jobs';
import { call } from '../api/call';
import { queryClient, useRead } from '../api/queries';
import { routes } from './routes';

/** States lapse and shifts end without anything being pushed. */
export const poll = 5 * minute;

/** The `:id` of the screen's address. */
export const useAddressId = () => Number(useParams().id);

export const useJob = (id: number) => useRead(routes.get, { id }, { poll });

const mostFetchedAhead = 5;

/** Fetches the first jobs of a list before they are opened, so that they can be reported on without the network. */
export function useJobsAhead(jobs: readonly JobCard[] | undefined) {
  useEffect(() => {
    for (const { id, made, left, run } of jobs?.slice(0, mostFetchedAhead) ?? []) {
      const queryKey = [routes.get.path, { id }];
      const known = queryClient.getQueryData<JobCard>(queryKey);
      if (known?.made === made && known.left === left && known.run?.since === run?.since) continue;
      void queryClient.prefetchQuery({
        queryKey,
        meta: { watches: routes.get.watches },
        queryFn: () => call(routes.get, { id }, { background: true }),
      });
    }
  }, [jobs]);
}
