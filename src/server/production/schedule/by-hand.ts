// The times that the planning dialog offers for its lines: as the schedule would place them, with no stored plan moving.
import type { Parsed } from '@shared/core/api/route';
import { day } from '@shared/core/time';
import type { planning } from '@shared/production/planning';
import { horizonYears } from '@shared/production/schedule';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { Draft } from '../forecast/draft';
import { freshTimes, lengthOn, newJob, type Job, type Slot, type Stage } from '../forecast/jobs';
import { loadShop } from '../forecast/load-shop';
import { machineChooser } from '../forecast/shop';
import { WorkClock } from '../forecast/work-clock';
import { ownerOf, requireAllowed } from '../order-access';
import { lastPlanned } from '../plans/order-sheet';

type Form = Parsed<typeof planning.times>;
type Line = Form['lines'][number];

/** The machines to choose from for a line that names none. `isGuess` if nothing says which of them can do the work. */
async function candidatesFor(reading: Reading, { shop }: Draft, { order, step }: Stage) {
  const machineIds = machineChooser(shop, reading.scope)(order, step);
  if (step.named || step.ranOn.length > 0 || machineIds.length === 1) return { machineIds, isGuess: false };
  const usual = await lastPlanned(reading, order.partId, step.name);
  return usual ? { machineIds: [usual.machineId], isGuess: false } : { machineIds, isGuess: true };
}

/** A start that the planner has set stands, even on top of other work, and may be before the draft's clocks begin. */
function fromStart({ shop, time }: Draft, job: Job, machineId: number, startAt: number): Slot {
  const range = { from: startAt, until: startAt + horizonYears * 365 * day };
  const clock =
    startAt >= shop.now
      ? time.clock(machineId)
      : new WorkClock(range, (span) => shop.calendar.workingSpans(machineId, span));
  return { machineId, startAt, endAt: clock.after(startAt, lengthOn(job, machineId)) };
}

function slotOf(draft: Draft, job: Job, { startAt, endAt }: Line, machineIds: readonly number[]) {
  const free = draft.bestFit(job, machineIds, startAt ?? draft.opening);
  const slot = free?.machineId && startAt != null ? fromStart(draft, job, free.machineId, startAt) : free;
  return slot && endAt != null && endAt > slot.startAt ? { ...slot, endAt } : slot;
}

export async function timesByHand(reading: Reading, { orderId, lines }: Form) {
  const stored = found(await findRow(reading.db, 'productionOrder', orderId));
  reading.scope.require(ownerOf(stored));
  requireAllowed(stored, 'plan');
  const draft = new Draft(await loadShop(reading));
  const stages = found([...draft.stages].find(([order]) => order.id === orderId))[1];
  for (const { stepId, machineId } of lines) {
    if (!stages.some(({ step }) => step.id === stepId && step.supplierId === null))
      throw new Refusal('common.error.choiceGone', {}, { field: 'stepId' });
    if (machineId) reading.scope.require(found(draft.shop.machines.get(machineId)));
  }
  draft.hold(draft.jobs());

  const offers = new Map<Line, { job: Job; isShown: boolean }>();
  for (const stage of stages) {
    // The lines take the place of the pieces that have no plan.
    if (stage.step.supplierId === null) stage.jobs = stage.jobs.filter(({ plan }) => plan);
    for (const job of stage.jobs) {
      draft.awaitPieces(job);
      if (job.slot) draft.leave(job);
      else draft.place(job, draft.fit(job, null, draft.opening));
    }
    const own = lines.filter(({ stepId }) => stepId === stage.step.id);
    if (own.length === 0) continue;
    const candidates = await candidatesFor(reading, draft, stage);
    // Those with a start of their own go first, so that the others keep clear of them.
    for (const line of own.toSorted((a, b) => Number(a.startAt == null) - Number(b.startAt == null))) {
      const job = newJob(stage, line.quantity, freshTimes(draft.time, stage));
      stage.jobs.push(job);
      draft.awaitPieces(job);
      draft.place(job, slotOf(draft, job, line, line.machineId ? [line.machineId] : candidates.machineIds));
      offers.set(line, { job, isShown: !!line.machineId || !candidates.isGuess });
    }
  }
  return lines.map((line) => {
    const { job, isShown } = found(offers.get(line));
    return { slot: isShown ? job.slot : null, basis: job.basis, seconds: Math.round(job.perPiece / 100) / 10 };
  });
}
