// An operation's stints: its draws by product and condition, with the lives that go on from one to the next.
import { drawsOf, sumOf, toolsIn, type Draw, type Placed } from './draws';
import type { Output } from './lanes';
import type { Position } from './positions';
import type { Stint, Taken } from './tables';

const rounded = (amount: number) => Math.round(amount * 1000) / 1000 + 0;

/** What a tool that came back still good has behind it, by its id. */
type Pasts = Map<number | null, Pick<Stint, 'pieces' | 'condition'>>;

/** Of the tools that come back still good, only one set can have cut. It is taken to be half worn. */
function leftUnfinished(good: number, tools: number, mounted: number) {
  const begun = Math.min(good, mounted) / 2;
  return good > 0 ? begun / (tools - good + begun) : 0;
}

function stintsOfDraw({ takes, endAt, pieces: all, broke, stocksUp }: Draw, mounted: number, pasts: Pasts): Stint[] {
  const pastOf = ({ condition, toolId }: Taken) => (condition === 'used' ? pasts.get(toolId) : undefined);
  const conditionOf = (take: Taken) => pastOf(take)?.condition ?? take.condition;
  const kinds = [...Map.groupBy(takes, (take) => `${take.productId} ${conditionOf(take)}`).values()];
  // When two products are drawn together, nothing tells which of them made the pieces. A shared take is only a guess.
  const isClear = kinds.length === 1 && toolsIn(takes.filter(({ share }) => share !== null)) <= toolsIn(takes) / 5;
  return kinds.map((own) => {
    const [first] = own as [Placed];
    const { operationId, productId, takeId } = first;
    const [tools, condition] = [toolsIn(own), conditionOf(first)];
    const pieces = (all * tools) / toolsIn(takes);
    const cameBack = (wear: Taken['wear']) => own.filter((take) => take.wear === wear);

    const brought = sumOf(own, (take) => pastOf(take)?.pieces ?? 0);
    const good = toolsIn(cameBack('good'));
    const leaves = (pieces + brought) * leftUnfinished(good, tools, mounted);
    for (const { toolId } of own) pasts.delete(toolId);
    for (const { toolId } of cameBack('good')) pasts.set(toolId, { pieces: leaves / good, condition });

    const counts = endAt !== null && !stocksUp && isClear && condition !== 'used' && tools > good;
    return {
      operationId,
      productId,
      machineId: first.machineId ?? first.output?.machineId ?? 0,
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

/** One operation's stints, the earliest first. `outputs` are in the order of entry. `positions` has every product that was taken. */
export function stintsOf(
  taken: readonly Taken[],
  outputs: readonly Output[],
  positions: ReadonlyMap<number, Position>,
): Stint[] {
  const inOrder = taken.toSorted((a, b) => a.at - b.at || a.takeId - b.takeId);
  const pasts: Pasts = new Map();
  const byPosition = Map.groupBy(inOrder, ({ productId }) => positions.get(productId)?.key);
  const mountedOf = (take?: Taken) => positions.get(take?.productId ?? 0)?.mounted ?? 1;
  return drawsOf(
    [...byPosition.values()].map((own) => ({ taken: own, mounted: mountedOf(own[0]) })),
    outputs,
  )
    .sort((a, b) => a.takes[0].at - b.takes[0].at)
    .flatMap((draw) => stintsOfDraw(draw, mountedOf(draw.takes[0]), pasts))
    .sort(byStart);
}
