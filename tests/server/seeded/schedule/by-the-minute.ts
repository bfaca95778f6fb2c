// The forward pass as one would do it on squared paper, a minute to a square. It is slow, and shares no code with the product.
import { day, minute } from '@shared/core/time';
import { timeOf } from './random-shop';

const ranks = ['urgent', 'high', 'normal'];

/** For orders that have no plans yet. `start` is a whole minute. */
export function scheduleByTheMinute({ works, routings }, orders, start: number) {
  const taken = new Set<string>();

  /** The first run of working minutes that is long enough and has none that is taken. */
  function firstRun(machineId: number, from: number, length: number) {
    let run = [];
    for (let at = from; run.length < length; at += minute)
      if (taken.has(`${machineId} ${at}`)) run = [];
      else if (works(machineId, at)) run.push(at);
    return { machineId, run };
  }

  const ranked = orders.toSorted(
    (a, b) =>
      ranks.indexOf(a.priority) - ranks.indexOf(b.priority) || a.dueDate.localeCompare(b.dueDate) || a.id - b.id,
  );
  return ranked.flatMap(({ id: orderId, partId, quantity }) => {
    let ready = start;
    return routings.get(partId).map(({ machineIds, setupMinutes, seconds, leadDays }, index) => {
      let [machineId, from] = [null, ready];
      if (leadDays) ready += leadDays * day;
      else {
        const runs = machineIds.map((id) => firstRun(id, ready, setupMinutes + (quantity * seconds) / 60));
        const [best] = runs.sort((a, b) => a.run.at(-1) - b.run.at(-1));
        for (const at of best.run) taken.add(`${best.machineId} ${at}`);
        [machineId, from, ready] = [best.machineId, best.run[0], best.run.at(-1) + minute];
      }
      return {
        orderId,
        sequence: index + 1,
        machineId,
        quantity,
        startAt: timeOf(from),
        endAt: timeOf(ready),
        kept: false,
      };
    });
  });
}
