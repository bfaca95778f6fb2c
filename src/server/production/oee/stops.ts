// Stops and faults in working time, by their reason.
import { percent } from '@shared/core/percent';
import { minute } from '@shared/core/time';
import { stopReport, type stopGroupings } from '@shared/production/oee';
import { inHours } from '@shared/production/oee-figures';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import type { StateSpan } from '@server/plant/states/states-of';
import { aboutTypes, namesOf, once, periodName } from './grouping';
import { machineTimeOf, type Selection } from './machine-time';
import type { Stretch } from './stretches';

// oxfmt-ignore
const rowTypes = {
  ...aboutTypes, kind: 'text', reason: 'text', stops: 'integer', lostMs: 'real', hours: 'real', share: 'real', longest: 'real',
} as const;

type Group = ReturnType<typeof namesOf> &
  Pick<Stretch, 'kind' | 'reason'> & {
    /** A stop that a break or a shift's end cuts in two is still one stop. */
    lengths: Map<StateSpan, number>;
  };

async function rowsOf(reading: Reading, chosen: Selection, by: (typeof stopGroupings)[number]) {
  const groups = new Map<string, Group>();
  let all = 0;
  for await (const { machine, stretches } of (await machineTimeOf(reading, chosen)).eachMachine()) {
    for (const { kind, reason, slot, logged, from, until } of stretches) {
      if (!logged || (kind !== 'stopped' && kind !== 'fault')) continue;
      const names = namesOf(by, { machine, slot });
      const id = `${names.id} ${kind} ${reason}`;
      const group = groups.get(id) ?? { ...names, id, kind, reason, lengths: new Map<StateSpan, number>() };
      groups.set(id, group);
      group.lengths.set(logged, (group.lengths.get(logged) ?? 0) + until - from);
      all += until - from;
    }
  }
  return [...groups.values()]
    .map(({ lengths, ...group }) => {
      const lostMs = [...lengths.values()].reduce((sum, length) => sum + length);
      const longest = Math.round([...lengths.values()].reduce((most, length) => Math.max(most, length)) / minute);
      const figures = { stops: lengths.size, lostMs, hours: inHours(lostMs), share: percent(lostMs, all, 1), longest };
      return Object.assign(group, figures);
    })
    .sort((a, b) => b.lostMs - a.lostMs)
    .map((row, place) => Object.assign(row, { place }));
}

const rows = listing(stopReport.list, {
  async query(reading, { groupBy = 'reason', ...chosen }) {
    const given = await once(reading, stopReport.list, chosen, groupBy, () => rowsOf(reading, chosen, groupBy));
    return selectGiven(reading.db, given, rowTypes);
  },
  countsInPage: true,
  order: ['day desc', 'place'],
});

export const stopEndpoints = serveReport(stopReport, rows, {
  ratios: ({ lostMs = 0 }) => ({ hours: inHours(lostMs) }),
  period: periodName,
});
