import { hour, minute } from '@shared/core/time';
import { lotActions } from '@shared/production/lot-actions';
import { reporting } from '@shared/production/reporting';
import { found } from '@server/core/refusal';
import type { Story } from '../timeline';
import { askAhead, checkAfterToolChange, checkFirstPiece, passOn } from './checks';
import { demoParts, type Job } from './order-book';
import type { ProductionStage, Reservation } from './stage';
import { wearTools } from './tool-use';

/** The more often a defect is listed, the likelier it is. */
const mendable = ['burr', 'burr', 'burr', 'finish', 'finish', 'thread', 'missed'];
const fatal = ['size', 'size', 'size', 'size', 'form', 'form', 'damage', 'material'];
const scrapCauses = ['toolWorn', 'setup', 'toolBroken', 'toolWorn', 'clamping', 'material', 'setup'];

/** From the last operation into the store. The waits are long enough that each queue always holds something. */
async function* handleLot(
  stage: ProductionStage,
  lotId: number,
  pieces: number,
  needsRework: boolean,
  scrapped: number,
): Story {
  const { call, random, after } = stage;
  const { inspector, storekeeper, supervisor } = stage.accounts;
  yield after(random.between(60, 150) * minute);
  const rework = pieces > 10 && (needsRework || random.chance(0.12)) ? random.between(2, 5) : 0;
  const rejected = scrapped + (pieces > 20 && random.chance(0.3) ? random.between(1, 2) : 0);
  const defects = [...(rework ? [random.pick(mendable)] : []), ...(rejected ? [random.pick(fatal)] : [])];
  await call(inspector, lotActions.inspect, { lotId, accepted: pieces - rework - rejected, rework, rejected, defects });

  if (rework) {
    yield after((needsRework ? 48 : 9) * hour);
    await call(supervisor, lotActions.reworked, { lotId, quantity: rework });
    yield after(40 * minute);
    await call(inspector, lotActions.inspect, { lotId, accepted: rework, note: '返工后复检合格' });
  }
  yield after(random.between(3, 11) * hour);
  const location = `成品库 ${random.pick(['A', 'B', 'C'])}-0${random.between(1, 8)}`;
  await call(storekeeper, lotActions.stockIn, { lotId, quantity: pieces - rejected, location });
}

/** An order on the shop floor. */
export interface Run {
  id: number;
  job: Job;
  materialBatch: string;
  /** Before each operation, the pieces that it has been given so far. */
  given: number[];
  lotIds: number[];
}

const shiftHours = 8;

/** When a plan's output is reported: once a day, since yesterday in every shift, and a moment ago. */
function reportTimes({ at, present }: ProductionStage, job: Job, { from, until }: Reservation, index: number) {
  const { seconds } = found(demoParts[job.part].operations[index]);
  // A long run keeps its machine going for more than one shift a day.
  const shifts = Math.ceil(((job.daily ?? 1) * seconds) / 3600 / (shiftHours - 1));
  const times: { startAt: number; endAt: number; shift: number; daysDone: number }[] = [];
  for (let day = from; day < until; day += 1) {
    for (const shift of day < -1 ? [shifts > 1 ? 0 : Math.abs(day) % 2] : [0, 1, 2]) {
      const [startAt, ends] = [at(day, shift * shiftHours), at(day, (shift + shifts) * shiftHours)];
      const daysDone = day - from + (day < -1 ? 1 : (shift + 1) / 3);
      if (startAt > present.now) return times;
      if (ends <= present.now) {
        times.push({ startAt, endAt: ends - (20 - index * 3) * minute, shift, daysDone });
        continue;
      }
      const worked = present.now - startAt;
      const endAt = present.now - Math.min(worked / 4, (40 - index * 9) * minute);
      times.push({ startAt, endAt, shift, daysDone: daysDone - 0.9 * ((ends - present.now) / (24 * hour)) });
    }
  }
  return times;
}

async function* correct({ call, after, accounts }: ProductionStage, id: number, good: number): Story {
  yield after(20 * hour);
  await call(accounts.supervisor, reporting.correct, { id, good, reason: '清点实物后发现数量输错' });
}

/** One operation of an order, from its first piece to its last. */
export async function* machine(
  stage: ProductionStage,
  run: Run,
  index: number,
  { planId, stepId }: { planId: number; stepId: number },
  place: Reservation,
): Story {
  const { call, random, jobsOnMachines, at } = stage;
  const { job, given, materialBatch } = run;
  const lastDay = job.stop === 'paused' ? job.start + 3 : place.until;
  let worked = 0;
  stage.start(askAhead(stage, planId, place));
  const onMachine = { stepId, machineId: place.machineId };
  const times = reportTimes(stage, job, { ...place, until: lastDay }, index);
  const personOn = (shift: number) => found(place.crew[shift % place.crew.length]);
  const stretches = times.map(({ startAt, endAt, shift, daysDone }) => {
    const made = found(given[0]) * (job.pace ?? 1) * Math.min(daysDone / job.days, 1);
    return { startAt, endAt, made, person: personOn(shift) };
  });
  wearTools(stage, { order: job, index, job: onMachine, stretches, endAt: at(lastDay) - 5 * minute });
  yield at(place.from);
  jobsOnMachines.set(place.machineId, onMachine);
  yield* checkFirstPiece(stage, job, planId, place);

  for (const { startAt, endAt, shift, daysDone } of times) {
    yield endAt;
    const share = daysDone < job.days ? (daysDone - random.between(0, job.daily ? 15 : 6) / 100) / job.days : 1;
    const due = Math.max(Math.round(found(given[0]) * share * (job.pace ?? 1)), worked + 1);
    const pieces = Math.min(due, found(given[index])) - worked;
    if (pieces <= 0) continue;
    await checkAfterToolChange(stage, planId);
    const scrap = pieces > 20 && random.chance(0.25) ? random.between(1, 2) : 0;
    const good = pieces - scrap;
    const operator = personOn(shift);
    const scrapReason = scrapCauses[pieces % scrapCauses.length];
    const form = { planId, scrap, scrapReason, materialBatch, startAt: stage.time(startAt), endAt: stage.time(endAt) };

    if (job.mishap === 'typo' && index === 0 && worked === 0) {
      const { id } = await call(operator, reporting.report, { ...form, good: good + 100 });
      await call(stage.accounts.supervisor, reporting.void, { id, reason: '数量多输了100件，重新报工' });
    }
    const tooMany = job.mishap === 'corrected' && index === 0 && worked === 0 ? 27 : 0;
    const { id, lotId } = await call(operator, reporting.report, { ...form, good: good + tooMany });
    if (tooMany) stage.start(correct(stage, id, good));
    const scrapped = job.mishap === 'short' && worked === 0 ? 18 : 0;
    const passed = await passOn(stage, { id, planId, good }, !!job.mishap && worked === 0);
    worked += pieces;
    given[index + 1] = (given[index + 1] ?? 0) + passed;
    if (!lotId) continue;
    run.lotIds.push(lotId);
    stage.start(handleLot(stage, lotId, good, job.mishap === 'rework' && startAt === at(-1, shiftHours), scrapped));
  }
  yield at(lastDay) - minute;
  jobsOnMachines.delete(place.machineId);
}
