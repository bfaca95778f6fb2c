// The report of OEE, and the arithmetic behind each of its rows.
import { oeeDetail, oeeReport, type oeeGroupings } from '@shared/production/oee';
import { emptyTally, figuresOf, remarkOn } from '@shared/production/oee-figures';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { batches } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { aboutTypes, namesOf, once, periodName } from './grouping';
import { machineTimeOf, type Selection } from './machine-time';
import { sumOf, talliesOf } from './tally';

const asReals = <Key extends string>(numbers: Record<Key, unknown>) =>
  Object.fromEntries(Object.keys(numbers).map((key) => [key, 'real'])) as Record<Key, 'real'>;
const rowTypes = { ...aboutTypes, ...asReals(emptyTally), ...asReals(figuresOf({})), remark: 'text' } as const;

async function rowsOf(reading: Reading, chosen: Selection, by: (typeof oeeGroupings)[number]) {
  const { machines } = await talliesOf(reading, await machineTimeOf(reading, chosen), chosen.machineId);
  const parts = machines.flatMap(({ machine, bySlot }) =>
    [...bySlot].map(([slot, tally]) => ({ names: namesOf(by, { machine, slot }), from: slot.from, tally })),
  );
  if (by !== 'machine') parts.sort((a, b) => a.from - b.from);
  return [...Map.groupBy(parts, ({ names }) => names.id).values()].flatMap((own, place) => {
    const tally = sumOf(own.map((part) => part.tally));
    return own[0] ? { ...own[0].names, place, ...tally, ...figuresOf(tally), remark: remarkOn(tally) } : [];
  });
}

const rows = listing(oeeReport.list, {
  async query(reading, { groupBy = 'machine', ...chosen }) {
    const given = await once(reading, oeeReport.list, chosen, groupBy, () => rowsOf(reading, chosen, groupBy));
    return selectGiven(reading.db, given, rowTypes);
  },
  countsInPage: true,
  order: ['day desc', 'place'],
});

async function detailOf(reading: Reading, chosen: Selection) {
  const { machines, byStep } = await talliesOf(reading, await machineTimeOf(reading, chosen), chosen.machineId);
  const steps = [];
  for (const ids of batches([...byStep.keys()])) {
    const named = reading.db
      .selectFrom('orderStep as step')
      .innerJoin('productionOrder', 'productionOrder.id', 'step.orderId')
      .innerJoin('part', 'part.id', 'productionOrder.partId')
      .select(['step.id', 'step.orderId', 'step.name as operation'])
      .select(['productionOrder.code as orderCode', 'part.name as partName'])
      .where('step.id', 'in', ids);
    steps.push(...(await named.execute()));
  }
  const operations = steps.map((step) => {
    const own = byStep.get(step.id) ?? emptyTally;
    const { made, good, earned } = figuresOf(own);
    const seconds = Math.round(own.earnedMs / own.madePieces) / 1000;
    return Object.assign(
      step,
      { made, good },
      own.untimedPieces > 0 ? { seconds: null, earned: null } : { seconds, earned },
    );
  });
  // Those without a cycle time come first, since they are why a figure is missing.
  operations.sort((a, b) => Number(b.earned === null) - Number(a.earned === null) || b.made - a.made || a.id - b.id);
  const tally = sumOf(machines.flatMap(({ bySlot }) => [...bySlot.values()]));
  return { ...figuresOf(tally), remark: remarkOn(tally), operations };
}

export const oeeEndpoints = [
  ...serveReport(oeeReport, rows, { ratios: figuresOf, period: periodName }),
  read(oeeDetail, detailOf),
];
