// The measured life that stands in where a list gives none.
import { perEdge, type Mounting } from '@shared/tooling/life-estimate';
import type { Db } from '@server/core/db/schema';
import { lineagesOf } from '../lists/lineage';
import { mountingOf } from './positions';
import type { Life } from './summary';

interface Subject {
  operationId: number;
  productId: number;
}

const keyOf = ({ operationId, productId }: Subject) => `${operationId} ${productId}`;

/**
 * Gives a product's life on one of these operations. Until that has its own, it is the latest earlier revision's.
 * `lines` are today's, and say how the product is mounted.
 */
export async function measuredOn(
  db: Db,
  operationIds: readonly number[],
  lines: readonly (Subject & Mounting)[],
  livesAt: (operationIds: number[]) => Promise<readonly Life[]>,
) {
  const lineageOf = await lineagesOf(db, operationIds);
  const lineages = new Map([...new Set(operationIds)].map((id) => [id, lineageOf(id).sameMaterial]));
  const lives = await livesAt([...new Set([...lineages.values()].flat())]);
  const measured = new Map(lives.filter((life) => life.piecesPerEdge).map((life) => [keyOf(life), life]));
  const listed = Map.groupBy(lines, keyOf);

  return (subject: Subject) => {
    const [life] = (lineages.get(subject.operationId) ?? []).flatMap(
      (operationId) => measured.get(keyOf({ operationId, productId: subject.productId })) ?? [],
    );
    const own = listed.get(keyOf(subject));
    if (!life || !own) return life;
    // It may have been measured under a list that mounted the product otherwise.
    const mounting = mountingOf(own);
    if (mounting.mounted === life.mounted && mounting.edges === life.edges) return life;
    return { piecesPerEdge: Math.round(perEdge(life, mounting) * 100) / 100 };
  };
}
