import type { Route } from '@shared/api/route';
import type { EventHub } from '../events';

/** Figures such as "today" and "overdue" also change with the clock alone. */
const lifetime = 5000;

/** Lets twenty screens that ask the same question after a change cause one query. */
export function sharedResults(events: EventHub, clock: () => number) {
  const results = new Map<string, { route: Route; result: Promise<unknown>; until: number }>();

  events.subscribe((changes) => {
    for (const [key, { route }] of results)
      if (changes.some(({ topic }) => route.watches?.includes(topic))) results.delete(key);
  });

  return (route: Route, question: string, compute: () => Promise<unknown>) => {
    for (const [key, { until }] of results) if (until < clock()) results.delete(key);
    const key = `${route.path} ${question}`;
    let entry = results.get(key);
    if (!entry) {
      entry = { route, result: compute(), until: clock() + lifetime };
      results.set(key, entry);
      entry.result.catch(() => results.delete(key));
    }
    return entry.result;
  };
}
