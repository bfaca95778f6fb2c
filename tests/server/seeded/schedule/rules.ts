// What must hold of any schedule. `work` is a list of plans with their times as instants and their `left` pieces.
import { expect } from 'vitest';
import { minute } from '@shared/core/time';
import { timeOf } from './random-shop';

const named = ({ orderId, sequence, machineId, startAt, endAt }) =>
  `order ${orderId}, operation ${sequence}, on ${machineId}, ${timeOf(startAt)} to ${timeOf(endAt)}`;

export function expectNoOverlap(work) {
  const onMachines = work.filter(({ machineId }) => machineId).sort((a, b) => a.startAt - b.startAt);
  for (const plans of Map.groupBy(onMachines, ({ machineId }) => machineId).values())
    for (const [index, next] of plans.slice(1).entries())
      expect(next.startAt, `${named(next)} overlaps ${named(plans[index])}`).toBeGreaterThanOrEqual(plans[index].endAt);
}

/** It starts and ends in working time, and has as much of that as its operation takes. */
export function expectInCalendar({ works, workedIn }, plan, { setupMinutes, seconds }, hasScrap: boolean) {
  const { machineId, startAt, endAt, quantity } = plan;
  expect([works(machineId, startAt), works(machineId, endAt - 1)], named(plan)).toEqual([true, true]);
  const [worked, needed] = [workedIn(machineId, startAt, endAt), setupMinutes * minute + quantity * seconds * 1000];
  if (hasScrap) expect(worked, named(plan)).toBeGreaterThanOrEqual(needed);
  else expect(worked, named(plan)).toBe(needed);
}

/** No piece is worked before the operation before has made it. `waiting` pieces are there already. */
export function expectFed({ workedIn }, plan, operation, feeding, feeders, waiting: number) {
  const madeBy = (at: number) =>
    feeders.reduce((pieces, { endAt, left }) => pieces + (endAt <= at ? left : 0), waiting);
  const needed = Math.min(plan.left, madeBy(Infinity));
  if (!feeding.batch || !plan.machineId)
    return expect(madeBy(plan.startAt), named(plan)).toBeGreaterThanOrEqual(needed);
  if (waiting <= 0 && feeders.length > 0)
    expect(plan.startAt, named(plan)).toBeGreaterThan(Math.min(...feeders.map(({ startAt }) => startAt)));

  const [feeder, ...others] = feeders;
  if (!feeder || others.length > 0 || feeder.kept || feeder.left !== feeder.quantity || waiting > 0) return;
  // When it turns to the first piece of a batch, that whole batch must be made.
  for (let before = 0; before < needed; before += feeding.batch) {
    const lengthOf = ({ setupMinutes, seconds }, pieces: number) => setupMinutes * minute + pieces * seconds * 1000;
    let [low, high] = [plan.startAt / 1000, plan.endAt / 1000];
    while (before > 0 && low < high) {
      const middle = Math.floor((low + high) / 2);
      if (workedIn(plan.machineId, plan.startAt, middle * 1000) > lengthOf(operation, before)) high = middle;
      else low = middle + 1;
    }
    const turnsAt = Math.min((before > 0 ? low - 1 : low) * 1000, feeder.endAt);
    expect(
      workedIn(feeder.machineId, feeder.startAt, turnsAt),
      `${named(plan)}, piece ${before + 1}`,
    ).toBeGreaterThanOrEqual(lengthOf(feeding, Math.min(before + feeding.batch, feeder.left)));
  }
}
