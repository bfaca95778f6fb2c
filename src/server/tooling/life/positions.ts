// Which products stand in for each other on an operation, so that drawing one ends the other's stint.
import { sql } from 'kysely';
import type { Mounting } from '@shared/tooling/life-estimate';
import { survivorOf } from '@server/catalogue/merged';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { toolLinesOf, type ToolLine } from '../lists/tool-lines';

export interface Position extends Mounting {
  /** Shared by the products that do one job: the id of the listed one, or else of the first. */
  key: number;
  /** The list has it, had it, or has one that it stands in for. */
  isListed: boolean;
}

type Line = Pick<ToolLine, 'productId' | 'mounted' | 'edges' | 'piecesPerEdge'>;

export interface Tooling {
  lines: readonly Line[];
  /** The latest last. */
  former: readonly (Mounting & { productId: number; successorId: number | null })[];
  /** Substitutes in either direction, and products of one name and specification, which differ in brand. */
  standIns: (productId: number) => ReadonlySet<number>;
}

/** A product on several lines counts as one line that uses it up as fast as they do together. */
export function mountingOf(lines: readonly Mounting[]): Mounting {
  const mounted = lines.reduce((sum, line) => sum + line.mounted, 0);
  const perCycle = lines.reduce((sum, line) => sum + line.mounted / line.edges, 0);
  return { mounted, edges: Math.round((mounted / perCycle) * 1e6) / 1e6 };
}

/** Two products that are both on the list today do two jobs, however alike they are. */
export function positionsOf(productIds: Iterable<number>, { lines, former, standIns }: Tooling) {
  const positions = new Map<number, Position>();
  for (const [key, own] of Map.groupBy(lines, (line) => line.productId))
    positions.set(key, { key, isListed: true, ...mountingOf(own) });
  function standInOf(id: number) {
    const others = standIns(id);
    return others.size > 0 ? [...positions].find(([other]) => others.has(other))?.[1] : undefined;
  }

  for (const { productId, successorId, mounted, edges } of former.toReversed()) {
    const key = (positions.get(successorId ?? 0) ?? standInOf(productId))?.key ?? productId;
    if (!positions.has(productId)) positions.set(productId, { key, isListed: true, mounted, edges });
  }
  for (const id of [...productIds].sort((a, b) => a - b))
    if (!positions.has(id)) positions.set(id, standInOf(id) ?? { key: id, isListed: false, mounted: 1, edges: 1 });
  return positions;
}

async function standInsOf(db: Db, productIds: readonly number[]) {
  const standIns = new Map<number, Set<number>>();
  const pair = (a: number, b: number) => standIns.set(a, (standIns.get(a) ?? new Set<number>()).add(b));
  const named = [];
  for (const ids of batches([...new Set(productIds)])) {
    const pairs = db.selectFrom('productSubstitute').select(['productId', 'substituteId']);
    for (const { productId, substituteId } of await pairs.where('productId', 'in', ids).execute()) {
      pair(productId, substituteId);
      pair(substituteId, productId);
    }
    const products = db.selectFrom('product').select(['id', 'productName', 'specification']);
    named.push(...(await products.where('id', 'in', ids).where('specification', '<>', '').execute()));
  }
  for (const alike of Map.groupBy(named, (one) => `${one.productName}\n${one.specification}`.toLowerCase()).values())
    for (const a of alike) for (const b of alike) if (a !== b) pair(a.id, b.id);
  const none = new Set<number>();
  return (productId: number) => standIns.get(productId) ?? none;
}

/** Gives each of these operations' `Tooling`, as far as it concerns their lists and these products. */
export async function toolingOf(db: Db, operationIds: readonly number[], productIds: readonly number[]) {
  const lines = await toolLinesOf(db, operationIds);
  const former = [];
  for (const ids of batches([...new Set(operationIds)])) {
    const rows = db
      .selectFrom('formerToolLine as line')
      .select(['operationId', 'mounted', 'edges', survivorOf('line.productId').as('productId')])
      .select(sql<number | null>`${survivorOf('line.successorId')}`.as('successorId'));
    former.push(...(await rows.where('operationId', 'in', ids).orderBy('line.id').execute()));
  }
  const standIns = await standInsOf(db, [...productIds, ...[...lines, ...former].map((line) => line.productId)]);
  const linesOf = Map.groupBy(lines, (line) => line.operationId);
  const formerOf = Map.groupBy(former, (line) => line.operationId);
  return (id: number): Tooling => ({ lines: linesOf.get(id) ?? [], former: formerOf.get(id) ?? [], standIns });
}
