// The report of tool cost per good piece, and what is behind each of its rows.
import { sql } from 'kysely';
import type { ProducedRow } from '@shared/core/api/list';
import type { Parsed } from '@shared/core/api/route';
import {
  costLookups,
  mostTakesShown,
  pieceCost,
  pieceCostDetail,
  type PieceGrouping,
} from '@shared/tooling/piece-cost';
import { survivorOf } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveReport } from '@server/core/lists/serve-report';
import { sumOf } from '../life/draws';
import { chargesOf, chargeSums, factsOf, selectionOf, type Fact, type Selection } from './piece-facts';
import { expectedFor, noFigures, perGoodPiece } from './piece-figures';
import { productsOf } from './prices';

type Filters = Partial<Parsed<typeof pieceCost.list>>;
type Row = ProducedRow<typeof pieceCost.list>;

// oxfmt-ignore
const rowTypes = {
  id: 'text', month: 'text', partId: 'integer', partName: 'text', drawingNumber: 'text', operationId: 'integer',
  operationName: 'text', place: 'integer', taken: 'integer', cost: 'integer', good: 'integer',
  perPiece: 'integer', expected: 'integer', difference: 'integer', excess: 'integer', remark: 'text',
} as const;

const keyOf: Record<PieceGrouping, (fact: Fact) => string> = {
  part: ({ partId }) => `${partId}`,
  operation: ({ partId, operationId }) => `${partId} ${operationId}`,
  month: ({ partId, month }) => `${month} ${partId === null}`,
};

async function namesOf(db: Db, facts: readonly Fact[]) {
  const parts = [];
  const operations = [];
  for (const ids of batches([...new Set(facts.flatMap(({ partId }) => partId ?? []))])) {
    parts.push(
      ...(await db.selectFrom('part').select(['id', 'name', 'drawingNumber']).where('id', 'in', ids).execute()),
    );
    const own = db.selectFrom('operation').select(['id', 'name', 'sequence']).where('partId', 'in', ids);
    operations.push(...(await own.execute()));
  }
  return {
    parts: new Map(parts.map((part) => [part.id, part])),
    operations: new Map(operations.map((operation) => [operation.id, operation])),
  };
}

/** An operation is measured by its own good pieces, and anything larger by good parts. */
const goodIn = (facts: readonly Fact[], ofOperation: boolean) =>
  sumOf(facts, ({ good, parts }) => (ofOperation ? good : parts));

async function rowsOf(reading: Reading, selection: Selection, by: PieceGrouping): Promise<Row[]> {
  const facts = await factsOf(reading, selection);
  const names = await namesOf(reading.db, facts);
  const grouped = [...Map.groupBy(facts, keyOf[by])].flatMap(([id, own]) => {
    const [first] = own as [Fact];
    const [taken, cost] = [sumOf(own, (fact) => fact.taken), sumOf(own, (fact) => fact.cost)];
    if (!taken && !cost && !own.some(({ rates, cut }) => rates && cut > 0)) return [];

    const part = by === 'month' ? undefined : names.parts.get(first.partId ?? 0);
    const operation = by === 'operation' ? names.operations.get(first.operationId ?? 0) : undefined;
    const loose: Row['remark'] | undefined =
      first.partId === null ? 'unassigned' : by === 'operation' && !operation ? 'noOperation' : undefined;
    const good = goodIn(own, by === 'operation' || !!selection.operationId);
    return {
      id,
      month: by === 'month' ? first.month : '',
      partId: part?.id ?? null,
      partName: part?.name ?? '',
      drawingNumber: part?.drawingNumber ?? '',
      operationId: operation?.id ?? null,
      operationName: operation ? `${operation.sequence} ${operation.name}` : '',
      sequence: operation?.sequence ?? Number.MAX_SAFE_INTEGER,
      taken,
      cost,
      ...(loose
        ? { ...noFigures, good: null, remark: loose }
        : { good, ...perGoodPiece(cost, good, expectedFor(own)) }),
    };
  });

  // The dearest part comes first, with its operations in their order, and what is unassigned last.
  const ofPart = Map.groupBy(facts, ({ partId }) => partId);
  const costs = new Map([...ofPart].map(([partId, own]) => [partId, sumOf(own, ({ cost }) => cost)]));
  const isLast = ({ remark }: Pick<Row, 'remark'>) => Number(remark === 'unassigned');
  const costOf = ({ partId }: Pick<Row, 'partId'>) => costs.get(partId) ?? 0;
  return grouped
    .sort(
      (a, b) =>
        isLast(a) - isLast(b) ||
        costOf(b) - costOf(a) ||
        Number(a.partId) - Number(b.partId) ||
        a.sequence - b.sequence,
    )
    .map((row, place) => Object.assign(row, { place }));
}

const rows = listing(pieceCost.list, {
  async query(reading, { groupBy = 'part', beginTime, endTime, partId, operationId }: Filters) {
    const { db, scope, share } = reading;
    const selection = await selectionOf(reading, { beginTime, endTime, partId, operationId });
    // A page, its totals and the next page all need the same rows.
    const question = JSON.stringify([scope.isEverything, scope.key, groupBy, selection.period, partId, operationId]);
    const work = () => rowsOf(reading, selection, groupBy);
    const subject = { path: 'pieceCost', watches: pieceCost.list.watches };
    return selectGiven(db, await (share ? share(subject, question, work) : work()), rowTypes);
  },
  countsInPage: true,
  order: ['month desc', 'place'],
});

async function detailOf(reading: Reading, filters: Parsed<typeof pieceCostDetail>) {
  const selection = await selectionOf(reading, filters);
  const all = chargesOf(reading, selection);
  const charges = filters.without === 'order' ? all : all.where('made.id', 'is not', null);
  const product = survivorOf('charge.productId');
  const sums = await charges
    .select([product.as('productId'), ...chargeSums])
    .groupBy(sql`1`)
    .execute();
  const takes = await charges
    .innerJoin('product', (join) => join.on('product.id', '=', product))
    .leftJoin('user', 'user.id', 'charge.holderId')
    .select(['charge.id', 'charge.occurredAt', 'charge.taken', 'charge.cost', 'product.id as productId'])
    .select([...productNameColumns, 'charge.holderId', 'user.nickName as holderName'])
    .select(['charge.orderId', 'made.code as orderCode'])
    .orderBy('charge.occurredAt', 'desc')
    .orderBy('charge.id', 'desc')
    .limit(mostTakesShown)
    .execute();

  const facts = filters.without ? [] : await factsOf(reading, selection);
  const good = goodIn(facts, !!filters.operationId);
  const listed = facts.flatMap(({ rates = [], cut }) => (cut > 0 ? rates.map((rate) => ({ cut, rate })) : []));
  const [expected, charged] = [
    Map.groupBy(listed, ({ rate }) => rate.productId),
    new Map(sums.map((sum) => [sum.productId, sum])),
  ];
  // The lists expect nothing of a product that they lack, so the products' differences add up to the row's.
  const isWhollyListed = typeof expectedFor(facts) === 'number';
  const named = await productsOf(reading.db, [...charged.keys(), ...expected.keys()]);
  const products = [...named.values()].map((names) => {
    const { taken = 0, cost = 0 } = charged.get(names.productId) ?? {};
    const work = (expected.get(names.productId) ?? []).map(({ cut, rate }) => ({ ...rate, cut, cost, rates: [rate] }));
    return {
      ...names,
      taken,
      cost,
      ...perGoodPiece(cost, good, work.length === 0 && isWhollyListed ? 0 : expectedFor(work)),
    };
  });
  return { products: products.sort((a, b) => b.cost - a.cost || a.productId - b.productId), takes };
}

async function periodName(reading: Reading, { beginTime, endTime }: Record<string, unknown>) {
  const { firstDay, lastDay } = await selectionOf(reading, { beginTime, endTime } as Filters);
  return { name: `${firstDay}~${lastDay}` };
}

export const anyOrders = async (db: Db) =>
  !!(await db.selectFrom('productionOrder').select('id').limit(1).executeTakeFirst());

export const pieceCostEndpoints = [
  ...serveReport(pieceCost, rows, { period: periodName }),
  read(pieceCostDetail, detailOf),
  serveOptions(costLookups.parts, ({ db }) =>
    db
      .selectFrom('part')
      .select([
        'id as value',
        'name as label',
        'drawingNumber as hint',
        'initials as terms',
        sql<number>`1`.as('enabled'),
      ]),
  ),
  serveOptions(costLookups.operations, ({ db }) =>
    db
      .selectFrom('operation')
      .innerJoin('part', 'part.id', 'operation.partId')
      .select(['operation.id as value', 'part.drawingNumber as hint', 'part.initials as terms'])
      .select(sql<string>`part.name || ' › ' || operation.sequence || ' ' || operation.name`.as('label'))
      .select(sql<number>`case when operation."supplierId" is null then 1 else 0 end`.as('enabled')),
  ),
];
