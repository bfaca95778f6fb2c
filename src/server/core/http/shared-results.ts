import type { Route } from '@shared/core/api/route';
import type { EventHub } from '../events';
import { givingWay } from './giving-way';

/** Figures such as "today" and "overdue" also change with the clock alone. */
const lifetime = 5000;

/** Lets twenty screens that ask the same question after a change cause one query. */
export function sharedResults(events: EventHub, uptime: () => number) {
  const results = new Map<string, { route: Route; result: Promise<unknown>; until: number }>();
  /** Those that have not begun, and so will see any change that comes meanwhile. */
  const waiting = new Set<string>();
  const inTurn = givingWay(events);

  events.subscribe((changes) => {
    for (const [key, { route }] of results)
      if (!waiting.has(key) && changes.some(({ topic }) => route.watches?.includes(topic))) results.delete(key);
  });

  return (route: Route, question: string, compute: () => Promise<unknown>) => {
    for (const [key, { until }] of results) if (until < uptime() && !waiting.has(key)) results.delete(key);
    const key = `${route.path} ${question}`;
    let entry = results.get(key);
    if (!entry) {
      const begin = () => {
        waiting.delete(key);
        return compute();
      };
      waiting.add(key);
      entry = { route, result: route.passive ? inTurn(begin) : begin(), until: uptime() + lifetime };
      results.set(key, entry);
      entry.result.catch(() => results.delete(key));
    }
    return entry.result;
  };
}
