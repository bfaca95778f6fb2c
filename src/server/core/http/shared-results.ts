import { setTimeout } from 'node:timers/promises';
import type { SharedRead } from '../context';
import type { EventHub } from '../events';

/** This many commits within a second are a rush. */
const rush = 20;
/** In a rush, polled reads together get a fifth of the time. */
const restPerWork = 4;
const longestRest = 1000;

/** In a rush, runs polled reads one at a time and pauses after each, so that people's bookings come first. */
export function throttleInRush(events: EventHub) {
  const commits: number[] = [];
  events.subscribe(() => {
    if (commits.push(performance.now()) > rush) commits.shift();
  });
  const isRush = () => commits.length === rush && performance.now() - (commits[0] ?? 0) < 1000;

  let turn: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>): Promise<T> => {
    if (!isRush()) return work();
    let started = 0;
    const result = turn.then(() => {
      started = performance.now();
      return work();
    });
    const rest = () =>
      setTimeout(Math.min((performance.now() - started) * restPerWork, longestRest), 0, { ref: false });
    turn = result.then(rest, rest);
    return result;
  };
}

/** Figures such as "today" and "overdue" also change with the clock alone. */
const lifetime = 5000;

/** A short-lived cache, so that twenty clients that send the same read after a change cause one query. */
export function sharedResults(events: EventHub, uptime: () => number) {
  const results = new Map<string, { subject: SharedRead; result: Promise<unknown>; until: number }>();
  /** Queued queries. They have not started, so a write does not invalidate them. */
  const waiting = new Set<string>();
  const throttled = throttleInRush(events);

  events.subscribe((changes) => {
    for (const [key, { subject }] of results)
      if (!waiting.has(key) && changes.some(({ topic }) => subject.watches?.includes(topic))) results.delete(key);
  });

  return <Result>(subject: SharedRead, question: string, compute: () => Promise<Result>) => {
    for (const [key, { until }] of results) if (until < uptime() && !waiting.has(key)) results.delete(key);
    const key = `${subject.path} ${question}`;
    let entry = results.get(key);
    if (!entry) {
      const begin = () => {
        waiting.delete(key);
        return compute();
      };
      waiting.add(key);
      entry = { subject, result: subject.passive ? throttled(begin) : begin(), until: uptime() + lifetime };
      results.set(key, entry);
      entry.result.catch(() => results.delete(key));
    }
    return entry.result as Promise<Result>;
  };
}
