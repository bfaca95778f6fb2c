// What the rest of the server asks about life. It reads what is stored, and works out afresh the operations that have
// changed since, so no answer misses a void and no read writes. Neither function applies a data scope.
import { perEdge } from '@shared/tooling/life-estimate';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { bookedSince, marksOf, takesBefore } from './behind';
import type { Source } from './evidence';
import { byStart } from './stints';
import { sampleOf, standingUsage, storedSummaries, storedTakes, workOut, type Life, type Summary } from './summary';
import type { Stint } from './tables';
import { reviewTakes } from './taken';

export type { Life };

type Asker = Source & Pick<Reading, 'share'>;

interface Wanted {
  operationIds?: readonly number[];
  productIds?: readonly number[];
}

/** Until history has been stored, as just after an upgrade, a reader looks back this far. */
const takesAtFirst = 3000;

const subject = { path: 'toolUsage', watches: ['stock', 'production', 'part', 'product'] } as const;

async function unstored(source: Source) {
  const { db } = source;
  const marks = await marksOf(db);
  const { takeIds, operationIds } = marks
    ? await bookedSince(db, marks)
    : { takeIds: await takesBefore(db, 2 ** 31 - 1, takesAtFirst), operationIds: new Set<number>() };
  const review = await reviewTakes(source, takeIds);
  return {
    takeIds: new Set(takeIds),
    taken: Map.groupBy(review.taken, (row) => row.operationId),
    operationIds: new Set([...operationIds, ...review.operationIds]),
  };
}

/** Of these operations, or else of all. */
export async function operationsWithTakes(db: Db, among?: readonly number[]) {
  const used = db
    .selectFrom('operation')
    .select('id')
    .where((eb) => eb.exists(eb.selectFrom('usageTake').select('id').whereRef('operationId', '=', 'operation.id')))
    .orderBy('id');
  const queries = among ? [...batches([...new Set(among)])].map((ids) => used.where('id', 'in', ids)) : [used];
  const rows = [];
  for (const query of queries) rows.push(await query.execute());
  return rows.flat().map(({ id }) => id);
}

async function operationsThatTook(db: Db, productIds: readonly number[]) {
  const rows = [];
  for (const ids of batches([...new Set(productIds)]))
    rows.push(
      await db.selectFrom('usageTake').select('operationId').distinct().where('productId', 'in', ids).execute(),
    );
  return rows.flat().map(({ operationId }) => operationId);
}

async function current(asker: Asker, { operationIds, productIds }: Wanted) {
  const { db, share } = asker;
  const states = new Map<number, { summary: Summary; finished?: Stint[] }>();
  if (operationIds?.length === 0 || productIds?.length === 0) return states;
  const behind = await (share ? share(subject, '', () => unstored(asker)) : unstored(asker));
  const stored =
    productIds && !operationIds
      ? await operationsThatTook(db, productIds)
      : await operationsWithTakes(db, operationIds);
  const isWanted = (productId: number) => productIds?.includes(productId) ?? true;
  const lately = [...behind.taken].filter(([, rows]) => rows.some((row) => isWanted(row.productId)));
  const used = new Set([...stored, ...lately.map(([id]) => id)]);
  const ids = [...new Set(operationIds ?? used)].filter((id) => used.has(id)).sort((a, b) => a - b);
  const { summaries, outdated } = await storedSummaries(db, ids);

  for (const id of ids) {
    const [summary, fresh = []] = [summaries.get(id), behind.taken.get(id)];
    if (summary && !summary.productIds.some(isWanted) && !fresh.some((row) => isWanted(row.productId))) continue;
    if (summary && !behind.operationIds.has(id) && !outdated.includes(id)) states.set(id, { summary });
    else {
      const kept = (await storedTakes(db, id)).filter(({ takeId }) => !behind.takeIds.has(takeId));
      const state = await workOut(db, id, [...kept, ...fresh]);
      if (state) states.set(id, state);
    }
  }
  return states;
}

/** One for each operation and product that has had a take. `piecesPerEdge` is null while there are too few. */
export async function livesOf(reading: Asker, wanted: Wanted = {}): Promise<Life[]> {
  return [...(await current(reading, wanted)).values()]
    .flatMap(({ summary }) => summary.lives)
    .filter(({ productId }) => wanted.productIds?.includes(productId) ?? true);
}

export interface Usage extends Stint, Pick<Life, 'position' | 'mounted' | 'edges'> {
  /** This stint's own, if it `counts`. */
  piecesPerEdge: number | null;
}

/** Single stints, the earliest first. `onlyOpen` spares reading the finished ones; `since` keeps those that ended from then on. */
export async function usageOf(
  reading: Asker,
  wanted: Wanted & { onlyOpen?: boolean; since?: number } = {},
): Promise<Usage[]> {
  const { productIds, onlyOpen, since = 0 } = wanted;
  const states = await current(reading, wanted);
  const stints: Stint[][] = [...states.values()].map(({ summary }) => summary.open);
  if (!onlyOpen) {
    stints.push(...[...states.values()].map(({ finished = [] }) => finished));
    for (const ids of batches([...states].flatMap(([id, { finished }]) => (finished ? [] : id)))) {
      const rows = await standingUsage(reading.db, ids).where('endAt', '>=', since).execute();
      stints.push(rows.map(({ id: _id, reversesId: _reversesId, ...stint }) => stint));
    }
  }
  return stints
    .flat()
    .filter(({ productId, endAt }) => (productIds?.includes(productId) ?? true) && (endAt ?? since) >= since)
    .sort(byStart)
    .map((stint) => {
      const life = states.get(stint.operationId)?.summary.lives.find((one) => one.productId === stint.productId);
      const { position = stint.productId, mounted = 1, edges = 1 } = life ?? {};
      const piecesPerEdge = stint.counts ? Math.round(perEdge(sampleOf(stint), { mounted, edges }) * 100) / 100 : null;
      return { ...stint, position, mounted, edges, piecesPerEdge };
    });
}
