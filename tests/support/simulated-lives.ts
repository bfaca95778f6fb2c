// Runs the estimator on a simulated shop's bookings without a database, so that hundreds of shops take seconds.
import { day } from '@shared/core/time';
import { attribute, reach, type Evidence, type Worked } from '@server/tooling/life/attribute';
import type { Output } from '@server/tooling/life/lanes';
import { positionsOf, type Tooling } from '@server/tooling/life/positions';
import { stintsOf } from '@server/tooling/life/stints';
import { livesIn } from '@server/tooling/life/summary';
import { personOf, secondBrand, trueLines, type simulateShop, type TrueLine } from './simulated-shop';

type Simulated = ReturnType<typeof simulateShop>;

const firstBrand = trueLines[5] as TrueLine;
export const measuredLines = [...trueLines, secondBrand];

/** Nobody has typed a life. The two brands have one name and specification. */
function toolingAt(operation: number, hasLists: boolean, isChanged: boolean): Tooling {
  const listed = trueLines.map((line) => (line === firstBrand && isChanged ? secondBrand : line));
  const brands = [firstBrand.product, secondBrand.product];
  return {
    lines: listed
      .filter((line) => hasLists && line.operation === operation)
      .map(({ product, mounted, edges }) => ({ productId: product, mounted, edges, piecesPerEdge: null })),
    former: [],
    standIns: (id) => new Set(brands.includes(id) ? brands : []),
  };
}

/** What a reader would see of one line at a time, from what had been entered by then. */
function lifeAt({ bookings, habits }: Simulated, line: TrueLine, now: number) {
  const entered = bookings.filter(({ at }) => at <= now);
  const isChanged = entered.some(({ kind }) => kind === 'brand');
  const tooling = (operation: number) => toolingAt(operation, habits.hasLists, isChanged);
  const reports = entered.filter((one) => one.kind === 'report');
  const family = tooling(line.operation).standIns(line.product);
  const takes = entered
    .filter((one) => one.kind === 'take')
    .filter(({ product }) => product === line.product || family.has(product));
  const good = new Map<number, number>();
  for (const report of reports) good.set(report.order.id, (good.get(report.order.id) ?? 0) + report.good);
  const worked: (Worked & Output)[] = reports.map(({ order, startAt, endAt, good: passed, scrap }) => ({
    operationId: order.operation,
    orderId: order.id,
    stepId: order.id,
    machineId: order.machine,
    operatorId: personOf(order.machine),
    startAt,
    endAt,
    pieces: passed + scrap,
    isComplete: Number(good.get(order.id) === order.quantity),
  }));

  const useOf: Evidence['useOf'] = (operation, productId) => {
    if (habits.hasLists) return positionsOf([productId], tooling(operation)).get(productId)?.isListed ? 'listed' : 'no';
    return takes.some((take) => take.order?.operation === operation && take.product === productId) ? 'seen' : 'unknown';
  };
  const taken = takes.flatMap(({ at, product: productId, quantity, person, order }, takeId) => {
    const job = { orderId: order?.id ?? null, machineId: order?.machine ?? null };
    const take = { productId, holderId: person, at, ...job, operationId: order?.operation ?? null, isAssigned: 0 };
    const isPlain = order && useOf(order.operation, productId) !== 'no';
    const near = isPlain ? [] : worked.filter(({ startAt }) => Math.abs(startAt - at) < reach + day);
    const places = attribute(take, { worked: near, planned: () => [], useOf, appetite: () => undefined });
    const fate = { condition: 'new', replacesBroken: 0, wear: null, returnedAt: null, toolId: null } as const;
    return places
      .filter(({ operationId }) => operationId === line.operation)
      .map((place) => ({ takeId, productId, at, tools: quantity, ...place, ...fate }));
  });
  const positions = positionsOf(new Set(taken.map(({ productId }) => productId)), tooling(line.operation));
  const stints = stintsOf(
    taken,
    worked.filter(({ operationId }) => operationId === line.operation),
    positions,
  );
  const life = livesIn(stints, positions).find(({ productId }) => productId === line.product);
  // Without a list a tool counts as one edge.
  const scale = habits.hasLists ? 1 : line.mounted / line.edges;
  return { stints, life, measured: life?.piecesPerEdge ? life.piecesPerEdge * scale : null };
}

/** The life on the first midnight after a report on which so many tools stand behind it. */
export function lifeAfter(shop: Simulated, line: TrueLine, tools: number) {
  const [first, last] = [shop.bookings[0]?.at ?? 0, shop.bookings.at(-1)?.at ?? 0];
  const midnight = (date: number) => first + (date + 2 / 3) * day;
  const own = shop.bookings.filter((one) => one.kind === 'report' && one.order.operation === line.operation);
  const busy = new Set(own.map(({ at }) => Math.ceil((at - midnight(0)) / day)));
  let sum = 0;
  const enough = lifeAt(shop, line, last).stints.find(
    (stint) => stint.productId === line.product && stint.counts && (sum += stint.tools) >= tools - line.box,
  );
  for (let date = Math.floor(((enough?.startAt ?? last) - first) / day); midnight(date) < last; date += 1) {
    if (!busy.has(date)) continue;
    const { life, measured } = lifeAt(shop, line, midnight(date));
    if (life && measured && life.tools >= tools) return { at: midnight(date), life, measured };
  }
  return undefined;
}
