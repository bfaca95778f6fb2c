import type { Topic } from '@shared/api/topics';
import type { Ownership } from './auth/scope';

/** Without `owner` it concerns the whole factory. */
export interface Change {
  topic: Topic;
  owner?: Ownership;
}

export type ChangeListener = (changes: readonly Change[]) => void;

/** Carries committed changes to event streams and caches. */
export class EventHub {
  private readonly listeners = new Set<ChangeListener>();

  subscribe(listener: ChangeListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  publish(changes: readonly Change[]) {
    if (changes.length > 0) for (const listener of this.listeners) listener(changes);
  }
}
