import { setTimeout } from 'node:timers/promises';
import type { EventHub } from '../events';

/** This many commits within a second are a rush. */
const rush = 20;
/** In a rush, the screens together get a fifth of the time. */
const restPerWork = 4;
const longestRest = 1000;

/** Runs the screens' refreshes in turn, and in a rush of bookings rests after each, so that people wait less than walls. */
export function givingWay(events: EventHub) {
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
