// What each job asks of the crib: one claim for each line of its operation's list.
import { exact, expectedLife, neededFor } from '@shared/tooling/need';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import type { Forecast } from '@server/production/forecast/forecast';
import { stagesOf, type Stage } from '@server/production/forecast/jobs';
import { byRank, type Order, type Step } from '@server/production/forecast/shop';
import { measuredOn } from '../life/measured';
import { recentLivesOf } from '../life/recent';
import { toolLinesOf, type ToolLine } from '../lists/tool-lines';
import { issuedIn, type Issued, type Listed } from './issued';
import { noTools, sumOf, type Tools } from './shelf';

/** A plan's remaining pieces, or those of an operation that have no plan. */
interface Portion {
  planId: number | null;
  machineId: number | null;
  machineName: string | null;
  pieces: number;
  /** Null while its order is paused, and where no time can be found. */
  startAt: number | null;
  /** As `startAt`, but work without a time comes after all the rest. */
  from: number;
  until: number;
}

interface Tooled extends Listed {
  kind: Row<'product'>['kind'];
  /** In pieces per edge. Null if it is not known, and for a lent tool. */
  life: number | null;
}

export interface Claim extends Portion, Pick<Tooled, 'line' | 'kind' | 'life'> {
  order: Order;
  step: Step;
  productId: number;
  /** Still to be issued. */
  needed: number;
  /** How many fewer that is for what has been issued, or is left on the machine from the plan before. */
  covered: number;
  /** Those of `needed` that the job does not use up. */
  spare: Tools;
  /** Those that it has got already and does not use up. */
  held: Tools;
}

/** Later than any forecast, and small enough to count on from. */
const afterAll = 2 ** 50;

/** By machine, since each needs its own set. Pieces without a plan are taken to follow the last plan. */
function portionsOf({ draft, orders }: Forecast, { order, left, jobs }: Stage, rank: number) {
  const portions: Portion[] = [];
  let uncovered = left;
  for (const { plan, slot, doneAt, left: planned } of jobs) {
    // A plan is left over where another has made its pieces too.
    const pieces = Math.min(planned, uncovered);
    if (pieces <= 0) continue;
    uncovered -= pieces;
    const startAt = slot && doneAt < Infinity && orders.has(order.id) ? slot.startAt : null;
    portions.push({
      planId: plan?.id ?? null,
      machineId: plan?.machineId ?? null,
      machineName: draft.shop.machines.get(plan?.machineId ?? 0)?.name ?? null,
      pieces,
      startAt,
      from: startAt ?? afterAll + rank,
      until: startAt === null ? afterAll + rank + 1 : doneAt,
    });
  }
  const lastMachine = portions.findLast(({ machineId }) => machineId !== null)?.machineId ?? null;
  return Map.groupBy(portions, ({ machineId }) => machineId ?? lastMachine);
}

type Amounts = Portion & Pick<Claim, 'needed' | 'covered' | 'spare' | 'held'>;

/** One set stays on the machine from the first of these plans to the last. */
function oneSet({ mounted, kind }: Tooled, portions: readonly Portion[], issued: Issued): Amounts[] {
  const needed = Math.max(mounted - issued.tools, 0);
  const whole = (count: number) => (kind === 'consumable' ? noTools : { count, life: count });
  return portions.slice(0, 1).map((first) => ({
    ...first,
    pieces: sumOf(portions, ({ pieces }) => pieces),
    until: Math.max(...portions.map(({ until }) => until)),
    needed,
    covered: mounted - needed,
    spare: whole(needed),
    held: whole(issued.tools),
  }));
}

/** What is on the machine makes the first pieces, and each plan goes on with what the one before has left. */
function byLife(
  { line, kind, life }: Tooled,
  perTool: number,
  portions: readonly Portion[],
  issued: Issued,
): Amounts[] {
  const listed = { ...line, piecesPerEdge: life };
  // Too few for a set: they cut nothing until it is made up.
  const loose = Math.min(
    Math.floor(exact(issued.tools)) % line.mounted,
    Math.floor(exact((issued.pieces + 1) / perTool)),
  );
  const inSets = Math.max(issued.pieces - loose * perTool, 0);
  let [made, drawn] = [0, 0];
  return portions.map((portion, index) => {
    made += portion.pieces;
    const needed = Math.max(neededFor(listed, made - inSets) - loose, 0) - drawn;
    drawn += needed;
    const over =
      index === portions.length - 1 && kind !== 'consumable' ? exact(drawn + (issued.pieces - made) / perTool) : 0;
    const count = line.mounted * Math.ceil(over / line.mounted);
    const spare = { count: Math.min(count, needed), life: Math.min(over, needed) };
    const held = needed === 0 ? { count: Math.min(count, Math.ceil(issued.tools) + drawn), life: over } : noTools;
    const covered = neededFor(listed, portion.pieces) - needed;
    return Object.assign({ needed, covered, spare: over > 0 ? spare : noTools, held }, portion);
  });
}

/** Gives an operation's lines with their lives. */
async function listsOf(reading: Reading, orders: readonly Order[]) {
  const { db } = reading;
  const inHouse = (step: Step) => (step.supplierId === null ? step.operationId : null);
  const lines = await toolLinesOf(
    db,
    orders.flatMap(({ steps }) => steps.flatMap((step) => inHouse(step) ?? [])),
  );
  const kinds = new Map<number, Tooled['kind']>();
  for (const ids of batches([...new Set(lines.map(({ productId }) => productId))]))
    for (const { id, kind } of await db.selectFrom('product').select(['id', 'kind']).where('id', 'in', ids).execute())
      kinds.set(id, kind);
  const untyped = lines.filter(({ piecesPerEdge, productId }) => !piecesPerEdge && kinds.get(productId) !== 'lent');
  const operationIds = untyped.map(({ operationId }) => operationId);
  const measuredOf = await measuredOn(db, operationIds, lines, (ids) => recentLivesOf(reading, ids));

  function tooled(line: ToolLine): Tooled {
    const { productId, mounted, edges } = line;
    const kind = kinds.get(productId) ?? 'returnable';
    const life = kind === 'lent' ? null : expectedLife(line, measuredOf(line)) || null;
    return { line, mounted, kind, life, perSet: life && life * edges };
  }
  const byOperation = Map.groupBy(lines.map(tooled), ({ line }) => line.operationId);
  return (step: Step) => byOperation.get(inHouse(step) ?? 0) ?? [];
}

/** In the order of their start, and of their orders' rank where that is the same or there is none. */
export async function claimsIn(reading: Reading, forecast: Forecast, substitutesOf: (productId: number) => number[]) {
  const { draft, paused } = forecast;
  const stopped = paused.toSorted(byRank).map((order) => stagesOf(draft.time, order, draft.shop.now));
  const stages = [...draft.stages.values(), ...stopped].flat();
  const orders = [...draft.stages.keys(), ...paused];
  const linesOf = await listsOf(reading, orders);
  const issuedFor = await issuedIn(reading, { orders, linesOf, substitutesOf });

  const claims: Claim[] = [];
  for (const [rank, stage] of stages.entries()) {
    const { order, step } = stage;
    if (linesOf(step).length === 0) continue;
    const machines = portionsOf(forecast, stage, rank);
    for (const [index, [machineId, portions]] of [...machines].entries())
      for (const tooled of linesOf(step)) {
        const { line, kind, life, perSet } = tooled;
        // A preview may have moved the work, which takes its tools along.
        const here = issuedFor(step, tooled).filter((one) =>
          machines.has(one.machineId) ? one.machineId === machineId : index === 0,
        );
        const issued = { tools: sumOf(here, ({ tools }) => tools), pieces: sumOf(here, ({ pieces }) => pieces) };
        const amounts = perSet
          ? byLife(tooled, perSet / line.mounted, portions, issued)
          : oneSet(tooled, portions, issued);
        for (const one of amounts)
          claims.push(Object.assign(one, { order, step, line, kind, life, productId: line.productId }));
      }
  }
  return claims.sort((a, b) => a.from - b.from);
}
