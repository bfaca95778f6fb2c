import type { Topic } from '@shared/core/permissions';
import type { Ownership } from './auth/scope';
import type { Tx } from './db/schema';

/** Without `owner` it concerns the whole factory. */
export interface Change {
  topic: Topic;
  owner?: Ownership;
}

/** Keeps one of each change, and of its owner, which may be a whole row, only the ids. */
export function addChange(changes: Map<string, Change>, { topic, owner }: Change) {
  changes.set(`${topic} ${owner?.orgId} ${owner?.ownerId}`, {
    topic,
    owner: owner && { orgId: owner.orgId, ownerId: owner.ownerId },
  });
}

export type ChangeListener = (changes: readonly Change[]) => void;

/** The way to the other replicas. */
export interface Relay {
  send: (changes: readonly Change[]) => void;
  /** They hear of the changes if and when `tx` commits. */
  sendWith: (tx: Tx, changes: readonly Change[]) => Promise<void>;
}

/** Carries committed changes to event streams and caches, on every replica. */
export class EventHub {
  private readonly listeners = new Set<ChangeListener>();
  /** SQLite has none. */
  relay?: Relay;

  subscribe(listener: ChangeListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  publish(changes: readonly Change[]) {
    this.relay?.send(changes);
    this.publishHere(changes);
  }

  /** For changes that the other replicas hear of in another way. */
  publishHere(changes: readonly Change[]) {
    if (changes.length > 0) for (const listener of this.listeners) listener(changes);
  }
}
