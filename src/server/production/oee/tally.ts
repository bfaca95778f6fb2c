// Adds up time and pieces for each shift of each machine. Every report of OEE groups these.
import { emptyTally, type Tally } from '@shared/production/oee-figures';
import type { Reading } from '@server/core/context';
import type { MachineTime } from './machine-time';
import { reportsOf, sharesOf } from './pieces';
import { isExtra, type Slot } from './stretches';

const tallyKeys = Object.keys(emptyTally) as (keyof Tally)[];

export function sumOf(parts: Iterable<Tally>) {
  const sum = { ...emptyTally };
  for (const part of parts) for (const key of tallyKeys) sum[key] += part[key];
  return sum;
}

function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key) {
  const tally = tallies.get(key) ?? { ...emptyTally };
  tallies.set(key, tally);
  return tally;
}

/** Each machine's tallies by slot. `byStep` has the pieces once more, by the order's operation. */
export async function talliesOf({ db }: Reading, time: MachineTime, machineId?: number) {
  const { byMachine, reportedUntil } = await reportsOf(db, time.days, machineId);
  const byStep = new Map<number, Tally>();
  const machines = [];
  for await (const { machine, stretches, withMargins } of time.eachMachine()) {
    const bySlot = new Map<Slot, Tally>();
    const reported = reportedUntil.get(machine.machineId) ?? -Infinity;
    for (const stretch of stretches) {
      const { kind, from, until } = stretch;
      if (kind === 'off') continue;
      const tally = tallyIn(bySlot, stretch.slot);
      tally[`${kind}Ms`] += until - from;
      if (isExtra(stretch)) tally.extraMs += until - from;
      if (kind === 'running') tally.awaitedMs += Math.max(until - Math.max(from, reported), 0);
    }

    for (const report of byMachine.get(machine.machineId) ?? []) {
      for (const { stretch, share } of sharesOf(report, withMargins)) {
        if (!time.isChosen(stretch.slot)) continue;
        const [made, ofSlot] = [report.made * share, tallyIn(bySlot, stretch.slot)];
        if (stretch.kind !== 'running') {
          ofSlot.leftOutPieces += made;
          continue;
        }
        for (const tally of [ofSlot, tallyIn(byStep, report.stepId)]) {
          tally.madePieces += made;
          tally.goodPieces += report.good * share;
          tally.earnedMs += made * report.seconds * 1000;
          if (report.seconds === 0) tally.untimedPieces += made;
        }
      }
    }
    machines.push({ machine, bySlot });
  }
  return { machines, byStep };
}
