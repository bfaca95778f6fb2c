// The page "Tool life". Whoever sees an order of an operation sees its life, which all its machines add to.
import { sql } from 'kysely';
import type { ValueOf } from '@shared/core/api/choices';
import type { Parsed } from '@shared/core/api/route';
import { mostStintsShown, toolLife, type stintStandings } from '@shared/tooling/life';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { found } from '@server/core/refusal';
import { partOptions } from '@server/production/lookups';
import { followedOrders } from '@server/production/queues';
import { toolLinesOf } from '../lists/tool-lines';
import { livesOf, usageOf, type Usage } from './lives';

interface Narrowing {
  partId?: number | null | undefined;
  operationIds?: number[] | undefined;
  productId?: number | null | undefined;
}

/** Undefined for all of them. */
async function visibleOperations(reading: Reading, { partId, operationIds }: Narrowing) {
  if (reading.scope.isEverything && !partId && !operationIds) return undefined;
  let query = reading.db.selectFrom('operation').select('id');
  if (partId) query = query.where('partId', '=', partId);
  if (operationIds) query = query.where('id', 'in', operationIds);
  if (!reading.scope.isEverything) {
    const steps = followedOrders(reading).innerJoin('orderStep as step', 'step.orderId', 'productionOrder.id');
    query = query.where('id', 'in', steps.select(sql<number>`step."operationId"`.as('id')));
  }
  return (await query.execute()).map(({ id }) => id);
}

const tenths = (amount: number) => Math.round(amount * 10) / 10 + 0;

async function figuresOf(reading: Reading, narrowing: Narrowing) {
  const operationIds = await visibleOperations(reading, narrowing);
  const lives = await livesOf(reading, {
    operationIds,
    ...(narrowing.productId && { productIds: [narrowing.productId] }),
  });
  const lines = await toolLinesOf(
    reading.db,
    lives.map((life) => life.operationId),
  );
  const typed = Map.groupBy(lines, (line) => `${line.operationId}-${line.productId}`);
  return lives.map(({ piecesPerEdge: measured, reground, ...life }) => {
    const id = `${life.operationId}-${life.productId}`;
    // On several lines, it is the life that would use up as many tools as they do together.
    const own = typed.get(id) ?? [];
    const perPiece = own.reduce(
      (sum, line) => sum + line.mounted / (line.edges * (line.piecesPerEdge ?? Number.NaN)),
      0,
    );
    const listed = perPiece > 0 ? Math.round((100 * life.mounted) / (life.edges * perPiece)) / 100 : null;
    return {
      ...life,
      id,
      standing: measured === null ? ('tooFew' as const) : ('measured' as const),
      measured,
      listed,
      difference: measured && listed ? tenths((measured / listed - 1) * 100) : null,
      broken: life.broken || null,
      reground: reground?.piecesPerEdge ?? null,
      regroundTools: reground?.tools ?? 0,
    };
  });
}

const columnTypes = {
  ...({ id: 'text', standing: 'text', operationId: 'integer', productId: 'integer', mounted: 'integer' } as const),
  ...({ measured: 'real', spread: 'real', standardError: 'real', listed: 'real', difference: 'real' } as const),
  ...({ edges: 'real', tools: 'real', pieces: 'real', inferred: 'real', broken: 'real', reground: 'real' } as const),
  ...({ regroundTools: 'real', lastTakenAt: 'integer' } as const),
};
type Figures = Pick<Awaited<ReturnType<typeof figuresOf>>[number], keyof typeof columnTypes>;

/** Handing every figure of every life to the database takes seconds, so a page is found with just the `columns` that it needs. */
async function namedLives(reading: Reading, narrowing: Narrowing, columns?: ReadonlySet<string>) {
  const isNeeded = (name: string) => name === 'operationId' || name === 'productId' || (columns?.has(name) ?? true);
  const types = Object.fromEntries(Object.entries(columnTypes).filter(([name]) => isNeeded(name)));
  const given = selectGiven<Figures>(reading.db, await figuresOf(reading, narrowing), types as typeof columnTypes);
  return reading.db
    .selectFrom(given.as('life'))
    .innerJoin('operation', 'operation.id', 'life.operationId')
    .innerJoin('part', 'part.id', 'operation.partId')
    .innerJoin('product', 'product.id', 'life.productId')
    .selectAll('life')
    .select(['operation.partId', 'operation.sequence', 'operation.name as operationName', ...productNameColumns])
    .select(['part.name as partName', 'part.drawingNumber', 'part.revision']);
}

const rows = listing(toolLife.list, {
  // A key begins with its operation's id.
  query: (reading, { partId, productId }, { columns, keys }) =>
    namedLives(reading, { partId, productId, operationIds: keys?.map((key) => Number.parseInt(key, 10)) }, columns),
  narrow: true,
  natural: ['partName', 'drawingNumber', 'revision', 'operationName', 'productName', 'specification', 'brandName'],
  countsInPage: true,
  order: ['standing', 'drawingNumber', 'revision', 'partId', 'sequence', 'productId', 'id'],
});

function standingOf({ endAt, counts, condition, tools, good }: Usage): ValueOf<typeof stintStandings> {
  if (endAt === null) return 'open';
  if (good >= tools) return 'stillGood';
  if (condition === 'used') return 'used';
  if (!counts) return 'doubtful';
  return condition === 'reground' ? 'reground' : 'counts';
}

async function oneLife(reading: Reading, { operationId, productId }: Parsed<typeof toolLife.get>) {
  const life = found(await (await namedLives(reading, { operationIds: [operationId], productId })).executeTakeFirst());
  const all = await usageOf(reading, { operationIds: [operationId], productIds: [productId] });
  const shown = all.slice(-mostStintsShown).reverse();
  const machineIds = [0, ...new Set(shown.map(({ machineId }) => machineId))];
  const machines = await reading.db
    .selectFrom('machine')
    .select(['id', 'name'])
    .where('id', 'in', machineIds)
    .execute();
  const stints = shown.map((stint) => ({
    ...stint,
    id: `${stint.takeId}-${stint.machineId}-${stint.condition}`,
    machineName: machines.find(({ id }) => id === stint.machineId)?.name ?? '',
    pieces: tenths(stint.pieces + (stint.counts ? stint.carried : 0)),
    standing: standingOf(stint),
  }));
  return { ...life, total: all.length, stints };
}

export const lifeEndpoints = [
  ...rows.endpoints(toolLife.export),
  read(toolLife.get, oneLife),
  serveOptions(toolLife.parts, partOptions),
];
