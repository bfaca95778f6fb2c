import type { Message } from '@shared/core/i18n/messages';
import type { Permission } from '@shared/core/permissions';
import type { Services } from '@server/core/context';
import type { RunInWorker } from '@server/core/worker/queue';

export interface TaskContext {
  services: Services;
  /** When the run began, by a clock that agreed with the books. Ages count from this, since the clock may leap meanwhile. */
  now: number;
  /** For a long read, which must stay off the server's own thread. */
  runInWorker: RunInWorker;
  /** Aborted when the server stops. */
  signal: AbortSignal;
  /** The job's argument, for a task that declares `days`. */
  days: number;
}

/** Something that a job can run. */
export interface Task {
  /** Resolves to what the job log should say. A `Refusal` fails the run, and is logged as the cause. */
  run: (context: TaskContext) => Promise<Message>;
  /** The schedule of the job that a factory is given for it. */
  cron: string;
  /** Needed, for the whole factory, to set it up or run it: a job must not do what its maker may not. */
  permission?: Permission;
  /** Takes an age in days. */
  days?: { usual: number; least: number };
}
