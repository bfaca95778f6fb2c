// Whoever's workshop has worked on an operation sees its comparisons, with the whole factory's figures.
import type { Parsed } from '@shared/core/api/route';
import { comparisons, verdicts, type Comparison } from '@shared/tooling/comparison';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { workCalendarOf } from '@server/plant/work-calendar';
import { livesOf, usageOf, type Life } from '../../life/lives';
import { toolLinesOf } from '../../lists/tool-lines';
import { pricesPaid, productsOf, regrindingOf, regrindPrices } from '../prices';
import { adopt } from './adopt';
import { compare, type Contender } from './compare';
import { pairsOf, type Pair } from './pairs';
import { cycleTimeOf, timedReports, workOf } from './work';

type Asked = Parsed<typeof comparisons.get>;

async function catalogueOf({ db }: Reading, lives: readonly Life[]) {
  const products = await productsOf(
    db,
    lives.map(({ productId }) => productId),
  );
  const lines = await toolLinesOf(
    db,
    lives.map(({ operationId }) => operationId),
  );
  const listed = new Set(lines.map(({ operationId, productId }) => `${operationId} ${productId}`));
  return {
    productOf: ({ productId }: Life) => found(products.get(productId)),
    categoryOf: ({ productId }: Life) => products.get(productId)?.categoryId,
    isListed: ({ operationId, productId }: Life) => listed.has(`${operationId} ${productId}`),
  };
}

async function operationNames({ db }: Reading, operationIds: readonly number[]) {
  const rows = [];
  for (const ids of batches(operationIds)) {
    const some = db
      .selectFrom('operation')
      .innerJoin('part', 'part.id', 'operation.partId')
      .select(['operation.id as operationId', 'operation.name as operationName', 'partId', 'part.name as partName']);
    rows.push(await some.where('operation.id', 'in', ids).execute());
  }
  return new Map(rows.flat().map((row) => [row.operationId, row]));
}

/** `asked` is given for a comparison that is shown in full. The others skip cycle times that have no rate. */
async function compared(
  reading: Reading,
  pairs: readonly Pair[],
  { productOf, isListed }: Awaited<ReturnType<typeof catalogueOf>>,
  asked?: Asked,
) {
  const { db, now } = reading;
  const byOperation = Map.groupBy(pairs, ([{ operationId }]) => operationId);
  const work = await workOf(reading, [...byOperation.keys()]);
  if (work.size === 0) return [];
  const names = await operationNames(reading, [...work.keys()]);
  const paid = await pricesPaid(
    db,
    pairs.flat().map(({ productId }) => productId),
    now,
  );
  const regrinds = pairs.flat().some(({ reground }) => reground) ? await regrindPrices(db, now) : undefined;
  const calendar = await workCalendarOf(reading);
  const timed = [...work].flatMap(([id, { hourlyRate }]) => (asked || hourlyRate > 0 ? id : []));
  const usage = Map.groupBy(await usageOf(reading, { operationIds: timed }), ({ operationId }) => operationId);

  const results: Comparison[] = [];
  for (const [operationId, measured] of work) {
    const reports = usage.has(operationId) ? await timedReports(db, calendar, operationId) : [];
    const terms = {
      hourlyRate: asked?.hourlyRate ?? measured.hourlyRate,
      yearlyPieces: asked?.yearlyPieces ?? measured.yearlyPieces,
      scaledFromDays: asked?.yearlyPieces ? null : measured.scaledFromDays,
    };
    for (const pair of byOperation.get(operationId) ?? []) {
      const stints = (usage.get(operationId) ?? []).filter(({ productId, position }) =>
        pair.some((life) => life.productId === productId || life.position === position),
      );
      const contender = (life: Life): Contender => ({
        ...productOf(life),
        ...cycleTimeOf(reports, stints, life.productId),
        life,
        isListed: isListed(life),
        price: paid.get(life.productId) ?? productOf(life).price,
        isPricePaid: paid.has(life.productId),
        regrinding: regrindingOf(life, regrinds?.get(life.productId)),
      });
      const verdict = compare([contender(pair[0]), contender(pair[1])], terms);
      results.push({ ...found(names.get(operationId)), ...terms, ...verdict });
    }
  }
  return results;
}

const rankOf = ({ verdict }: Comparison) => verdicts.values.indexOf(verdict);
const savingOf = ({ yearlySaving }: Comparison) => yearlySaving?.amount ?? 0;

async function offered(reading: Reading) {
  const byOperation = Map.groupBy(await livesOf(reading), ({ operationId }) => operationId);
  const several = [...byOperation.values()].filter((lives) => lives.length > 1);
  const catalogue = await catalogueOf(reading, several.flat());
  const all = await compared(
    reading,
    several.flatMap((lives) => pairsOf(lives, catalogue)),
    catalogue,
  );
  return all.sort((a, b) => rankOf(a) - rankOf(b) || savingOf(b) - savingOf(a) || a.operationId - b.operationId);
}

async function chosen(reading: Reading, asked: Asked) {
  const { operationId, firstId, secondId } = asked;
  if (firstId && firstId === secondId) throw new Refusal('comparison.error.sameProduct', {}, { field: 'secondId' });
  if (!(await workOf(reading, [operationId])).has(operationId)) return { products: [], comparison: null };
  const lives = await livesOf(reading, { operationIds: [operationId] });
  lives.sort((a, b) => b.taken - a.taken || a.productId - b.productId);
  const catalogue = await catalogueOf(reading, lives);

  const named = [firstId, secondId].flatMap((id) => {
    const life = lives.find(({ productId }) => productId === id);
    if (id && !life) throw new Refusal('comparison.error.notUsed');
    return life ?? [];
  });
  const usual = pairsOf(lives, catalogue).find((pair) => named.every((life) => pair.includes(life))) ?? [];
  const [first, second] = new Set([...named, ...usual, ...lives]);
  const [comparison = null] = first && second ? await compared(reading, [[first, second]], catalogue, asked) : [];
  return { products: lives.map(catalogue.productOf), comparison };
}

export const comparisonEndpoints = [
  read(comparisons.offered, offered, { shared: true }),
  read(comparisons.get, chosen),
  write(comparisons.adopt, adopt),
];
