// Proposes an operation's tool list from what was taken for it before.
import { listProposals, type MeasuredLife } from '@shared/tooling/proposal';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { livesOf } from '../life/lives';
import { lineagesOf } from '../lists/lineage';
import { operationsOf } from '../lists/save-list';
import { usualEdges } from '../lists/tool-lines';
import { pastTakes } from './past-takes';

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

/** By product: the life of the first operation in `lineage` that has one. */
async function measuredLives(reading: Reading, lineage: readonly number[]) {
  const lives = await livesOf(reading, { operationIds: lineage });
  const measured = new Map<number, MeasuredLife>();
  for (const id of lineage)
    for (const { operationId, productId, piecesPerEdge, pieces, tools } of lives)
      if (operationId === id && piecesPerEdge && !measured.has(productId))
        measured.set(productId, { piecesPerTool: pieces / tools, tools: Math.round(tools) });
  return measured;
}

async function alternativesTo(db: Db, { id, nameKey, specificationKey }: Row<'product'>) {
  const substitutes = db.selectFrom('productSubstitute');
  const others = await db
    .selectFrom('product')
    .select('id')
    .where((eb) => eb.and({ nameKey, specificationKey }))
    .where('specificationKey', '<>', '')
    .where('id', '<>', id)
    .union(substitutes.select('substituteId as id').where('productId', '=', id))
    .union(substitutes.select('productId as id').where('substituteId', '=', id))
    .orderBy('id')
    .execute();
  return others.map((other) => other.id);
}

type Takes = Awaited<ReturnType<typeof pastTakes>>['takes'];

function runsOf(takes: Takes) {
  const steps = [...new Set(takes.map(({ step }) => step))];
  return { runs: steps.length, made: sum(steps.map(({ good, scrap }) => good + scrap)) };
}

/** With less history than either of these, a tool that was taken once is as likely to be needed as any other. */
const tellsStrays = { runs: 3, takes: 10 };

async function proposalFor(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  found(await findRow(db, 'operation', id));
  const lineage = (await lineagesOf(db, [id]))(id);
  const { takes, unplaced } = await pastTakes(db, lineage.all);
  const lives = await measuredLives(reading, lineage.sameMaterial);
  const whole = runsOf(takes);
  const hasHistory = whole.runs >= tellsStrays.runs || takes.length >= tellsStrays.takes;

  const lines = [];
  for (const [productId, own] of Map.groupBy(takes, (take) => take.productId)) {
    const product = found(await findRow(db, 'product', productId));
    const taken = sum(own.map(({ quantity }) => quantity));
    if (taken <= 0 || !product.enabled) continue;
    const times = own.filter(({ quantity }) => quantity > 0);
    const { productName, specification, brandLabel: brandName, kind } = product;
    const evidence = runsOf(times);
    lines.push({
      productId,
      productName,
      specification,
      brandName,
      lent: Number(kind === 'lent'),
      edges: await usualEdges(db, product),
      ...evidence,
      taken,
      lastTakenAt: found(times.at(-1)).at,
      life: lives.get(productId) ?? null,
      // A gauge is borrowed once for a whole run.
      stray: Number(times.length === 1 && (kind === 'lent' ? whole.runs >= tellsStrays.runs : hasHistory)),
      alternativeIds: await alternativesTo(db, product),
    });
  }
  return { ...whole, unplaced, lines: lines.toSorted((a, b) => a.stray - b.stray) };
}

async function livesOfPart(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  found(await findRow(db, 'part', id));
  const all = [];
  const operationIds = (await operationsOf(db, id)).map((operation) => operation.id);
  const lineageOf = await lineagesOf(db, operationIds);
  for (const operationId of operationIds)
    for (const [productId, life] of await measuredLives(reading, lineageOf(operationId).sameMaterial))
      all.push({ operationId, productId, ...life });
  return all;
}

export const proposalEndpoints = [read(listProposals.ofOperation, proposalFor), read(listProposals.lives, livesOfPart)];
