// A phone's clock may be wrong by any amount, so a report's time is counted from when the server's was last heard.
import { formatTime } from '@shared/core/time';
import { readStored, store } from './storage';

const name = 'terminal-clock';

interface Reading {
  now: number;
  timeZone: string;
  /** What this device's clock showed then. */
  ownTime: number;
}

let last = readStored(name) as Reading | undefined;

export function noteServerTime(reading: Reading) {
  last = reading;
  store(name, reading);
}

/** What a report that is made now records of the server's clock. */
export const serverClock = () => last && { heard: last.now, made: last.now + Date.now() - last.ownTime };

/** As the factory's clocks show it. */
export const wallTime = (instant: number) =>
  formatTime(instant, last?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
