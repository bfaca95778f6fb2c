import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { schedule, type Reach, type Scenario, type SchedulePreview } from '@shared/production/schedule';
import { call } from '@renderer/api/call';
import type { ApiError } from '@renderer/api/error';
import { useOnShowing } from '@renderer/state/showing';

export const fetchPreview = (scenario: Scenario, signal?: AbortSignal) =>
  call(schedule.preview, scenario, { quiet: true, signal });

/**
 * A scenario's preview, with the reach that the user chooses. It holds still while it is read, and is never one that an
 * earlier dialog showed. `first` is one that the caller has just fetched.
 */
export function usePreview(scenario: Scenario, first?: SchedulePreview) {
  const id = useId();
  const [reach, setReach] = useState<Reach>();
  const asked = reach ? { ...scenario, reach } : scenario;
  const query = useQuery<SchedulePreview, ApiError>({
    queryKey: [schedule.preview.path, id, reach],
    queryFn: ({ signal }) => fetchPreview(asked, signal),
    initialData: reach ? undefined : first,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  // A note's link leads to the part, and whoever comes back may have entered its times.
  useOnShowing((showing) => void (showing && query.refetch()));
  return { query, asked, reach, setReach };
}
