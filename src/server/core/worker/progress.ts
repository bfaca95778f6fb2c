// The progress of running jobs. It is only a hint, so it need not outlive the server or reach its replicas:
// another replica answers null, and the console keeps the last figure until a question reaches this one again.
import { exportProgress } from '@shared/core/files';
import type { Actor } from '../auth/actor';
import { read } from '../endpoint';
import type { JobOptions } from './queue';

/** Null while the job waits for its turn. */
const watched = new Map<string, (() => Promise<number>) | null>();

const nameOf = (actor: Actor, key: string) => `${actor.kind} ${actor.id} ${key}`;

/** Lets the actor ask, under `key`, how far `run` has come. */
export async function withProgress<T>(actor: Actor, key: string | undefined, run: (options: JobOptions) => Promise<T>) {
  if (!key) return run({});
  const name = nameOf(actor, key);
  watched.set(name, null);
  try {
    return await run({ onStart: (progress) => watched.set(name, progress) });
  } finally {
    watched.delete(name);
  }
}

export const progressEndpoint = read(exportProgress, async ({ actor }, { key }) => {
  const progress = watched.get(nameOf(actor, key));
  return progress === undefined ? null : { waiting: !progress, fraction: (await progress?.()) ?? 0 };
});
