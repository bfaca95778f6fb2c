// The reports on this device that the server has not yet answered for. Each is stored under a name of its own, so that
// two tabs cannot overwrite each other's.
import { create } from 'zustand';
import type { Sent } from '@shared/core/api/route';
import type { terminalOutbox } from '@shared/terminal/outbox';
import { readStored, store } from './storage';

const prefix = 'terminal-unsent-';

export interface Unsent extends Omit<Sent<typeof terminalOutbox.send>, 'kept' | 'age'> {
  authorName: string;
  /** Gives the order, which a clock that is set cannot. */
  sequence: number;
  /** What this device's clock showed when it was made. */
  ownTime: number;
}

/** Those for which the browser had no room. They last as long as the page. */
const inMemory = new Map<string, Unsent>();

export function allUnsent() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  const stored = names.flatMap((name) => (readStored(name) as Unsent | undefined) ?? []);
  return [...stored, ...inMemory.values()].sort((a, b) => a.sequence - b.sequence);
}

const current = () => ({ unsent: allUnsent(), lacksRoom: inMemory.size > 0 });

export const useDevice = create(current);

const refresh = () => useDevice.setState(current());

export function keep(report: Unsent) {
  if (!store(prefix + report.key, report)) inMemory.set(report.key, report);
  refresh();
}

export function forget(key: string) {
  localStorage.removeItem(prefix + key);
  inMemory.delete(key);
  refresh();
}

addEventListener('storage', refresh);
addEventListener('beforeunload', (event) => {
  if (inMemory.size > 0) event.preventDefault();
});
