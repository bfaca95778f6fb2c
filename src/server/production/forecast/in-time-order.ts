// Goes through jobs as time would: by when each can start, and each only after those that feed it.
import { canBeSettled } from './arrivals';
import type { Draft } from './draft';
import { inTurns } from './in-turns';
import type { Job } from './jobs';
import { firstIndex } from './work-clock';

/** `settle` must settle the job. Of two that can start together, the one that is earlier in `jobs` goes first. */
export function inTimeOrder(
  draft: Draft,
  jobs: readonly Job[],
  startOf: (job: Job) => number,
  settle: (job: Job) => void,
) {
  const unqueued = new Map(jobs.map((job, place) => [job, place]));
  /** The next one last. */
  const queue: { job: Job; start: number; place: number }[] = [];

  function offer(job: Job) {
    const place = unqueued.get(job);
    if (place === undefined || !canBeSettled(job)) return;
    unqueued.delete(job);
    draft.awaitPieces(job);
    const start = startOf(job);
    const goesFirst = (index: number) => {
      const other = queue[index];
      return !!other && (other.start < start || (other.start === start && other.place < place));
    };
    queue.splice(firstIndex(queue.length, goesFirst), 0, { job, start, place });
  }

  function* steps() {
    for (const job of jobs) yield () => offer(job);
    for (let next = queue.pop(); next; next = queue.pop()) {
      const { job } = next;
      yield () => {
        settle(job);
        job.stage.next?.jobs.forEach(offer);
      };
    }
  }
  return inTurns(steps(), (step) => step());
}
