// Cuts an operation's output into stints at the times when tools were drawn. Nobody books a tool change, but whoever
// draws new tools has used up the last ones, or nearly. What is left over lengthens the next stint by as much as it
// shortens this one, so it drops out of the sums.
import { minute } from '@shared/core/time';
import { lanesOf, madeBy, placeOf, type Lane, type Output } from './lanes';
import type { Position } from './positions';
import type { Stint, Taken } from './tables';

/** Takes within this time of a draw's first belong to it. */
const oneVisit = 10 * minute;
/** A take this soon after the last reported work ends that work's stint. */
const walk = 30 * minute;

type Placed = Taken & { machineId: number };

interface Draw {
  takes: [Placed, ...Placed[]];
  endAt: number | null;
  pieces: number;
  /** Consumables do not come back. The takes that replaced them said that these broke. */
  broke: number;
}

export const sumOf = <Item>(items: readonly Item[], amount: (item: Item) => number) =>
  items.reduce((sum, item) => sum + amount(item), 0);

const toolsIn = (takes: readonly Taken[]) => sumOf(takes, ({ tools, share }) => tools * (share ?? 1));
const rounded = (amount: number) => Math.round(amount * 1000) / 1000 + 0;

/** Output may be reported days late. Until it is, a stint would seem to have made too little. */
function reportedUntil(outputs: readonly Output[]) {
  const last = outputs.reduce<Output | undefined>((a, b) => (a && a.endAt > b.endAt ? a : b), undefined);
  return last ? last.endAt + walk : 0;
}

/** `takes` are one position's on one lane, the earliest first. Output before the first was made by unknown tools. */
function drawsOf(takes: readonly Placed[], outputs: readonly Output[]) {
  const made = madeBy(
    outputs,
    takes.map(({ at }) => at),
  );
  const total = sumOf(outputs, ({ pieces }) => pieces);
  const known = reportedUntil(outputs);
  const isIdle = outputs.some((output) => output.isComplete && output.endAt + walk === known);
  const draws: Draw[] = [];
  let madeBefore = 0;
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
      madeBefore += pieces;
      draws.push({ takes: [take], endAt: null, pieces: total - madeBefore, broke: 0 });
    }
  }

  // The last draw says only "at least", unless all of its tools have come back.
  const last = draws.at(-1);
  const backAt = last?.takes.reduce((latest, { returnedAt }) => Math.max(latest, returnedAt ?? Infinity), 0);
  if (last && backAt !== undefined && backAt < Infinity && (backAt <= known || (isIdle && last.pieces > 0)))
    Object.assign(last, { endAt: backAt, pieces: (madeBy(outputs, [backAt])[0] ?? 0) - madeBefore });
  return draws;
}

/** A lane for which nothing was ever drawn lives off the one with the most takes, as when one kit is for two machines. */
function drawsOnLanes(takes: readonly Taken[], lanes: readonly Lane[]) {
  const placed = takes.map((take) => ({ take, place: placeOf(lanes, take) }));
  const fed = Map.groupBy(placed, ({ place }) => place?.lane);
  const unfed = lanes.filter((lane) => !fed.has(lane)).flatMap(({ outputs }) => outputs);
  return [...fed]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([lane, own], index) =>
      drawsOf(
        own.map(({ take, place }) => ({ ...take, machineId: take.machineId ?? place?.machineId ?? 0 })),
        [...(lane?.outputs ?? []), ...(index === 0 ? unfed : [])],
      ),
    );
}

/** What a tool that came back still good has behind it, by its id. */
type Pasts = Map<number | null, Pick<Stint, 'pieces' | 'condition'>>;

/** Of the tools that come back still good, only one set can have cut. It is taken to be half worn. */
function leftUnfinished(good: number, tools: number, mounted: number) {
  const begun = Math.min(good, mounted) / 2;
  return good > 0 ? begun / (tools - good + begun) : 0;
}

function stintsOfDraw({ takes, endAt, pieces: all, broke }: Draw, mounted: number, pasts: Pasts): Stint[] {
  const pastOf = ({ condition, toolId }: Taken) => (condition === 'used' ? pasts.get(toolId) : undefined);
  const conditionOf = (take: Taken) => pastOf(take)?.condition ?? take.condition;
  const kinds = [...Map.groupBy(takes, (take) => `${take.productId} ${conditionOf(take)}`).values()];
  return kinds.map((own) => {
    const [first] = own as [Placed];
    const { operationId, productId, machineId, takeId } = first;
    const [tools, condition] = [toolsIn(own), conditionOf(first)];
    const pieces = (all * tools) / toolsIn(takes);
    const cameBack = (wear: Taken['wear']) => own.filter((take) => take.wear === wear);

    const brought = sumOf(own, (take) => pastOf(take)?.pieces ?? 0);
    const good = toolsIn(cameBack('good'));
    const leaves = (pieces + brought) * leftUnfinished(good, tools, mounted);
    for (const { toolId } of own) pasts.delete(toolId);
    for (const { toolId } of cameBack('good')) pasts.set(toolId, { pieces: leaves / good, condition });

    // When two products are drawn together, nothing tells which of them made the pieces.
    const counts = endAt !== null && kinds.length === 1 && condition !== 'used' && tools > good;
    return {
      operationId,
      productId,
      machineId,
      takeId,
      condition,
      startAt: takes[0].at,
      endAt,
      tools: rounded(tools),
      pieces: rounded(pieces),
      carried: rounded(brought - leaves),
      inferred: rounded(toolsIn(own.filter((take) => take.inferred))),
      broken: rounded(Math.min(tools, toolsIn(cameBack('broken')) + (broke * tools) / toolsIn(takes))),
      chipped: rounded(toolsIn(cameBack('chipped'))),
      good: rounded(good),
      counts: Number(counts),
    };
  });
}

export const byStart = (a: Stint, b: Stint) =>
  a.startAt - b.startAt || a.takeId - b.takeId || a.condition.localeCompare(b.condition);

/** One operation's stints, the earliest first. `positions` has every product that was taken. */
export function stintsOf(
  taken: readonly Taken[],
  outputs: readonly Output[],
  positions: ReadonlyMap<number, Position>,
): Stint[] {
  const lanes = lanesOf(outputs.toSorted((a, b) => a.startAt - b.startAt));
  const inOrder = taken.toSorted((a, b) => a.at - b.at || a.takeId - b.takeId);
  const pasts: Pasts = new Map();
  return [...Map.groupBy(inOrder, ({ productId }) => positions.get(productId)?.key).values()]
    .flatMap((takes) => drawsOnLanes(takes, lanes))
    .sort((a, b) => a.takes[0].at - b.takes[0].at)
    .flatMap((draw) => stintsOfDraw(draw, positions.get(draw.takes[0].productId)?.mounted ?? 1, pasts))
    .sort(byStart);
}
