// Which days and machines the timeline shows. All of it is in the page's address.
import { useMemo } from 'react';
import { date } from '@shared/core/api/values';
import { dateFormat, day, hour } from '@shared/core/time';
import type { BoardMachine } from '@shared/production/timeline';
import { choiceIn, idIn, useAddress, type Address } from '@renderer/kit/address';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { wallMs, wallText } from '../plans/wall-time';

export const zoomNames = ['day', 'threeDays', 'week', 'month'] as const;
export type Zoom = (typeof zoomNames)[number];

/** `tick` divides the lower line of the scale, and `grid` the rows. A drag to a side goes on by `nudge` days. */
export const zooms = {
  day: { days: 1, tick: hour, grid: 2 * hour, nudge: 1 },
  threeDays: { days: 3, tick: 3 * hour, grid: 6 * hour, nudge: 1 },
  week: { days: 7, tick: 6 * hour, grid: day, nudge: 2 },
  month: { days: 28, tick: day, grid: day, nudge: 7 },
} satisfies Record<Zoom, object>;

function viewOf({ params, change }: Address, today: string) {
  const firstDay = date.safeParse(params.get('firstDay')).data ?? today;
  const zoom = choiceIn(params, 'zoom', zoomNames) ?? 'week';
  const [orgId, groupId] = [idIn(params, 'orgId'), idIn(params, 'groupId')];
  const shown = { from: wallMs(firstDay), until: wallMs(firstDay) + zooms[zoom].days * day };
  // Paging through the weeks is one step for Back. Today is left unsaid, so that it is still today tomorrow.
  const startOn = (next: string | null) => change({ firstDay: next === today ? null : next }, { replace: true });
  return {
    firstDay,
    zoom,
    shown,
    orgId,
    groupId,
    withIdle: params.get('idle') !== 'false',
    change,
    startOn,
    goOn: (byDays: number) => startOn(wallText(shown.from + byDays * day, dateFormat)),
    passes: (machine: BoardMachine) => (!orgId || machine.orgId === orgId) && (!groupId || machine.groupId === groupId),
  };
}

export function useView() {
  const today = useToday().format(dateFormat);
  const address = useAddress();
  return useMemo(() => viewOf(address, today), [address, today]);
}

export type View = ReturnType<typeof useView>;
