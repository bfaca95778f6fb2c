// Cuts an operation's output at the times when tools were drawn. Nobody books a tool change, but whoever draws new
// tools has used up the last ones, or nearly. What is left over lengthens the next stint by as much as it shortens this
// one, so it drops out of the sums.
import { day, minute } from '@shared/core/time';
import {
  distanceTo,
  lastEnd,
  layoutsOf,
  madeBy,
  outputsAround,
  runsOf,
  type Lane,
  type Output,
  type Run,
} from './lanes';
import type { Taken } from './tables';

/** Takes within this time of a draw's first belong to it. */
const oneVisit = 10 * minute;
/** A take this soon after the last reported work ends that work's stint. */
const walk = 30 * minute;
/** A machine that has reported nothing this long after its take, while others have, was named by mistake. */
const patience = 4 * day;

/** A stint of at least so many sets that no draw in mid-run has followed is settled by so many later draws. */
const unsettled = { sets: 3, draws: 3 };

export interface Placed extends Taken {
  /** The work that it fed, once that is reported. */
  output?: Output | undefined;
  run?: Run | undefined;
  /** Whoever stops a job to fetch tools has run out. Before a job they may just be stocking up. */
  isMidRun: boolean;
}

export interface Draw {
  takes: [Placed, ...Placed[]];
  endAt: number | null;
  pieces: number;
  /** Consumables do not come back. The takes that replaced them said that these broke. */
  broke: number;
  /** Its tools have all come back, or run out, or the lane's later ones have. */
  isSettled: boolean;
  /** The first box on a lane that had no tools. Whoever draws before a box is empty keeps a reserve, which it pays for. */
  stocksUp: boolean;
}

export const sumOf = <Item>(items: readonly Item[], amount: (item: Item) => number) =>
  items.reduce((sum, item) => sum + amount(item), 0);

export const toolsIn = (takes: readonly Taken[]) => sumOf(takes, ({ tools, share }) => tools * (share ?? 1));

function placer(outputs: readonly Output[], runs: readonly Run[]) {
  const runOf = new Map(runs.flatMap((run) => run.outputs.map((output) => [output, run] as const)));
  const machines = Map.groupBy(outputs, (output) => output.machineId);
  const ends = new Map([...machines].map(([id, own]) => [id, lastEnd(own)]));
  const reportedUntil = lastEnd(outputs);
  return (take: Taken): Placed => {
    const { at, machineId } = take;
    // Its own machine's report is still to come, so it must not end a stint on another that has reported already.
    const isAhead = machineId !== null && (ends.get(machineId) ?? 0) + walk < at;
    if (isAhead && at < reportedUntil && reportedUntil < at + patience) return { ...take, isMidRun: false };
    const distance = (one: Output) => distanceTo(one, at) + (one.machineId === machineId ? 0 : patience);
    const near = [...machines.values()].flatMap((own) => outputsAround(own, at));
    const [output] = near.sort((a, b) => distance(a) - distance(b));
    const run = output && runOf.get(output);
    return { ...take, output, run, isMidRun: !!run && at > run.startAt + oneVisit && at <= run.endAt + walk };
  };
}

/** `takes` are one position's on one lane, the earliest first. `before` is what unknown tools made before the first. */
function drawsOnLane(takes: readonly Placed[], outputs: readonly Output[]) {
  const made = madeBy(
    outputs,
    takes.map(({ at }) => at),
  );
  const total = sumOf(outputs, ({ pieces }) => pieces);
  // Output may be reported days late. Until it is, a stint would seem to have made too little.
  const known = lastEnd(outputs) + walk;
  const isIdle = outputs.some((output) => output.isComplete && output.endAt + walk === known);
  const draws: Draw[] = [];
  let [madeBefore, before] = [0, total];
  for (const [index, take] of takes.entries()) {
    const last = draws.at(-1);
    const pieces = (made[index] ?? 0) - madeBefore;
    const isReported = take.at <= known;
    if (last) last.broke += take.replacesBroken * (take.share ?? 1);
    // A shared take adds its part, but ends nothing: it may not have been for this operation at all.
    if (take.share !== null) last?.takes.push(take);
    else if (last && (take.at - last.takes[0].at <= oneVisit || (isReported && pieces === 0))) last.takes.push(take);
    else {
      if (last) Object.assign(last, { pieces, endAt: isReported || (isIdle && pieces > 0) ? take.at : null });
      else before = pieces;
      madeBefore += pieces;
      draws.push({
        takes: [take],
        endAt: null,
        pieces: total - madeBefore,
        broke: 0,
        isSettled: false,
        stocksUp: !last && pieces === 0,
      });
    }
  }

  // The last draw says only "at least", unless all of its tools have come back.
  const last = draws.at(-1);
  const backAt = last?.takes.reduce((latest, { returnedAt }) => Math.max(latest, returnedAt ?? Infinity), 0);
  if (last && backAt !== undefined && backAt < Infinity && (backAt <= known || (isIdle && last.pieces > 0)))
    Object.assign(last, { endAt: backAt, pieces: (madeBy(outputs, [backAt])[0] ?? 0) - madeBefore });
  const ranOut = draws.findLastIndex(({ takes: [first] }) => first.isMidRun);
  for (const [index, draw] of draws.entries())
    draw.isSettled =
      index < Math.max(ranOut, draws.length - 1 - unsettled.draws) ||
      draw.takes.every(({ returnedAt }) => returnedAt !== null);
  return { draws, before };
}

function drawsInLayout(takes: readonly Placed[], lanes: readonly Lane[]) {
  const laneOf = new Map(lanes.flatMap((lane) => lane.outputs.map((output) => [output, lane] as const)));
  const fed = Map.groupBy(takes, ({ output }) => output && laneOf.get(output));
  const results = new Map(lanes.map((lane) => [lane, drawsOnLane(fed.get(lane) ?? [], lane.outputs)]));

  const handovers = lanes.flatMap((heir) => heir.inherits.map((one) => ({ heir, ...one })));
  for (const { heir, lane, at } of handovers.sort((a, b) => a.at - b.at)) {
    const left = results.get(lane)?.draws;
    const inUse = results.get(heir)?.draws.findLast((draw) => draw.takes[0].at < at);
    if (!inUse || left?.at(-1)?.endAt !== null) continue;
    const { takes: more, pieces, broke } = left.pop() as Draw;
    Object.assign(inUse, { pieces: inUse.pieces + pieces, broke: inUse.broke + broke });
    // The reserve is handed over too, so the first box has lost nothing. The heir's own weighs little among several boxes.
    if (left[0] && inUse.endAt !== null) left[0].stocksUp = false;
    inUse.stocksUp = false;
    inUse.takes.push(...more);
    inUse.takes.sort((a, b) => a.at - b.at);
  }
  const unreported = drawsOnLane(fed.get(undefined) ?? [], []).draws;
  // What was made before the very first take says nothing for or against a layout.
  const unexplained = [...results].map(
    ([lane, { before }]) => before - (madeBy(lane.outputs, [takes[0]?.at ?? 0])[0] ?? 0),
  );
  return { draws: [...[...results.values()].flatMap(({ draws }) => draws), ...unreported], unexplained };
}

const toolsOf = (draws: readonly Draw[]) => sumOf(draws, ({ takes }) => toolsIn(takes));
const lifeOf = (draws: readonly Draw[]) => sumOf(draws, ({ pieces }) => pieces) / toolsOf(draws);
const kindOf = ({ takes: [first] }: Draw) => `${first.productId} ${first.condition}`;
const livesOf = (draws: readonly Draw[]) =>
  new Map([...Map.groupBy(draws, kindOf)].map(([kind, own]) => [kind, lifeOf(own)]));

/** So that a layout does not win by two stints that agree by chance, each starts with this many of this variance. */
const doubt = { stints: 2, variance: 0.3 ** 2 };

/**
 * The variance of a layout's stints, relative to their mean. In the right layout they are alike. In a wrong one a box
 * seems to last a day on one machine and a month on the next, and work goes on with no tools drawn for it.
 */
function misfitOf({ draws, unexplained }: ReturnType<typeof drawsInLayout>, hadTools: boolean) {
  const finished = draws.filter(({ endAt }) => endAt !== null);
  const lives = livesOf(finished);
  const [life, box] = [lifeOf(finished), toolsOf(draws) / draws.length];
  if (!(life > 0)) return doubt.variance;

  const squares = sumOf(draws, (draw) => {
    const own = toolsIn(draw.takes);
    const excess = draw.pieces / (lives.get(kindOf(draw)) || life) - own;
    // An open stint may yet make more, but has no excuse for having made too much.
    return (draw.endAt === null ? Math.max(excess, 0) : excess) ** 2 / (own * box);
  });
  const unfed = sumOf(unexplained, (pieces) => Math.max(pieces / life / box - Number(hadTools), 0) ** 2);
  return (squares + unfed + doubt.stints * doubt.variance) / (finished.length - lives.size + doubt.stints);
}

/** Where reports overtake each other, the latest days have gaps. This is the time up to which they are likely to be whole. */
function wholeUntil(entered: readonly Output[]) {
  if (entered.every(({ isComplete }) => isComplete)) return Infinity;
  let latest = 0;
  const lags = entered.map(({ endAt }) => (latest = Math.max(latest, endAt)) - endAt).sort((a, b) => a - b);
  const lag = lags[Math.floor(0.95 * lags.length)] ?? 0;
  return lag > 0 ? latest - Math.min(lag, patience) : Infinity;
}

/** The draws of each position's takes, in whichever layout of lanes fits them best. Takes are in the order of time. */
export function drawsOf(
  positions: readonly { taken: readonly Taken[]; mounted: number }[],
  entered: readonly Output[],
) {
  const [outputs, whole] = [entered.toSorted((a, b) => a.startAt - b.startAt), wholeUntil(entered)];
  const runs = runsOf(outputs);
  const place = placer(outputs, runs);
  return positions.flatMap(({ taken, mounted }): Draw[] => {
    const takes = taken.map(place);
    const drewFirst = new Set(takes.filter(({ at, run }) => run && at <= run.startAt + oneVisit).map(({ run }) => run));
    const hadTools = (outputs[0]?.startAt ?? Infinity) + walk < (takes[0]?.at ?? 0);
    const { draws } = layoutsOf(runs, drewFirst)
      .map((lanes) => drawsInLayout(takes, lanes))
      .map((result) => ({ ...result, misfit: misfitOf(result, hadTools) }))
      .reduce((best, one) => (one.misfit < best.misfit ? one : best));
    for (const draw of draws) {
      const sets = toolsIn(draw.takes) / mounted;
      // A box may still be nearly full when the next job's is drawn. One or two tools cannot be far out.
      if (!draw.isSettled && sets >= unsettled.sets) draw.endAt = null;
      if ((draw.endAt ?? 0) > whole && draw.takes.some(({ returnedAt }) => returnedAt === null)) draw.endAt = null;
      draw.stocksUp &&= sets >= 2;
    }
    return draws;
  });
}
