import type { Parsed } from '@shared/core/api/route';
import type { comparisons } from '@shared/tooling/comparison';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { livesOf } from '../../life/lives';
import { sumOf } from '../../life/draws';
import { operationsOf, saveList } from '../../lists/save-list';
import { toolLinesOf } from '../../lists/tool-lines';

/** The product takes the lines of its rival, or of the one that both stand in for. With neither, it gets a new line. */
export async function adopt(work: Work, { operationId, productId, insteadOfId }: Parsed<typeof comparisons.adopt>) {
  const { tx, settings } = work;
  const { partId } = found(await findRow(tx, 'operation', operationId));
  await lockRow(tx, 'part', partId);
  const sequences = new Map((await operationsOf(tx, partId)).map(({ id, sequence }) => [id, sequence]));
  const product = found(await findRow(tx, 'product', productId));
  const name = productLabel(product);
  const lives = await livesOf({ db: tx, settings }, { operationIds: [operationId] });
  const life = lives.find((one) => one.productId === productId);
  if (!life?.piecesPerEdge) throw new Refusal('comparison.error.noLife', { name });

  const all = await toolLinesOf(tx, [...sequences.keys()]);
  const linesOf = (id: number) => all.filter((line) => line.operationId === operationId && line.productId === id);
  if (linesOf(productId).length > 0) throw new Refusal('comparison.error.listed', { name });
  const replaced = [linesOf(insteadOfId), linesOf(life.position)].find((lines) => lines.length > 0) ?? [];
  const fresh = { operationId, tNumber: null, mounted: life.mounted, edges: Math.round(life.edges), note: '' };
  const taken = (replaced.length > 0 ? replaced : [fresh]).map((line) => ({
    ...line,
    edges: product.cuttingEdges ?? line.edges,
  }));

  // What was measured is the pieces that a tool makes, however many edges it is said to have.
  const perTool = (life.piecesPerEdge * life.edges) / life.mounted;
  const perEdge = perTool * sumOf(taken, ({ mounted, edges }) => mounted / edges);
  const piecesPerEdge = Math.max(0.01, Math.round(perEdge * 100) / 100);
  const lines = [
    ...all.filter((line) => !replaced.includes(line)),
    ...taken.map((line) => ({ ...line, productId, piecesPerEdge })),
  ];
  await saveList(work, {
    id: partId,
    lines: lines.map((line) => ({
      sequence: found(sequences.get(line.operationId)),
      tNumber: line.tNumber,
      productId: line.productId,
      mounted: line.mounted,
      edges: line.edges,
      piecesPerEdge: line.piecesPerEdge,
      note: line.note,
    })),
  });
}
