import { setImmediate } from 'node:timers/promises';

/** The longest that a loop of the schedule keeps other requests waiting, in milliseconds. */
const stint = 8;

/** Visits each item, and lets other requests in now and then. */
export async function inTurns<Item>(items: Iterable<Item>, visit: (item: Item) => void) {
  let until = 0;
  for (const item of items) {
    if (performance.now() > until) {
      await setImmediate();
      until = performance.now() + stint;
    }
    visit(item);
  }
}
