// What the open orders need of each tool, and what they will lack. docs/tool-lists.md gives the rules.
import { minute } from '@shared/core/time';
import { needTopics } from '@shared/tooling/tool-need';
import { productLabel } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { forecastOf, type Forecast } from '@server/production/forecast/forecast';
import type { ToolWait } from '@server/production/forecast/tool-waits';
import { arrivalsFor } from './arrivals';
import { claimsIn } from './claims';
import { freeStockOf } from './free-stock';
import { supply, totalsOf, type Supplied } from './supply';

export const anyToolList = async (db: Db) =>
  !!(await db.selectFrom('toolLine').select('id').limit(1).executeTakeFirst());

async function substitutesIn(db: Db) {
  const pairs = await db.selectFrom('productSubstitute').select(['productId', 'substituteId']).orderBy('id').execute();
  const byProduct = Map.groupBy(pairs, ({ productId }) => productId);
  return (productId: number) => byProduct.get(productId)?.map(({ substituteId }) => substituteId) ?? [];
}

export async function productsNamed(db: Db, productIds: readonly number[]) {
  const products = [];
  for (const ids of batches([...new Set(productIds)])) {
    const some = db.selectFrom('product').where('id', 'in', ids);
    products.push(...(await some.select(['id', 'productName', 'specification', 'brandLabel']).execute()));
  }
  return new Map(products.map((product) => [product.id, product]));
}

/** In the order in which each product is first needed. */
const byProduct = (claims: readonly Supplied[]) =>
  [...Map.groupBy(claims, ({ productId }) => productId)].map(([productId, own]) =>
    Object.assign(totalsOf(own), { productId, claims: own }),
  );

async function needIn(reading: Reading, forecast: Forecast | undefined) {
  const { db } = reading;
  const substitutesOf = forecast ? await substitutesIn(db) : () => [];
  const asked = forecast ? await claimsIn(reading, forecast, substitutesOf) : [];
  const listed = [...new Set(asked.map(({ productId }) => productId))];
  const concerned = [...new Set([...listed, ...listed.flatMap(substitutesOf)])];
  const stock = asked.length > 0 ? await freeStockOf(reading, concerned) : new Map<number, number>();
  const { claims, toGet } = supply(asked, stock, substitutesOf);

  const byOrder = Map.groupBy(claims, ({ order }) => order.id);
  const names = await productsNamed(db, [...toGet.keys()]);
  const { arrivals, onOrder } = await arrivalsFor(reading, claims, toGet);
  const waitsOf = (some: readonly Supplied[], due?: typeof arrivals) =>
    some.flatMap((claim): ToolWait | [] => {
      const { short, productId, order, step, planId, machineId } = claim;
      const product = short > 0 && names.get(productId);
      const job = { orderId: order.id, stepId: step.id, planId, machineId };
      return product ? { ...job, tool: productLabel(product), arrival: due?.get(claim) } : [];
    });
  return {
    /** One for each job and line of its list, in the order of their start. */
    claims,
    /** The free stock by product, before any job has drawn on it. */
    stock,
    toGet,
    /** For each short claim of which something is on order. */
    arrivals,
    /** Of the products that are short. */
    onOrder,
    waits: waitsOf(claims, arrivals),
    waitsOf,
    /** A machine's working time from now until then. */
    workedUntil: (machineId: number, until: number) =>
      forecast?.draft.time.clock(machineId).workedIn({ from: reading.now, until }) ?? 0,
    ofOrder: (orderId: number) => byProduct(byOrder.get(orderId) ?? []),
  };
}

const shared = { path: 'toolNeed', watches: needTopics };

/** Of the whole factory, whoever asks. Callers share it until something changes, and must not change it. */
export function needOf(reading: Reading) {
  const compute = async () => needIn(reading, (await anyToolList(reading.db)) ? await forecastOf(reading) : undefined);
  return reading.share?.(shared, `${Math.floor(reading.now / minute)}`, compute) ?? compute();
}

export async function toolWaits(reading: Reading, supposed?: Forecast) {
  if (!supposed) return (await needOf(reading)).waits;
  return (await anyToolList(reading.db)) ? (await needIn(reading, supposed)).waits : [];
}
