// The tools that the wall's work will lack, and those that are wearing out on its machines.
import { mostWallRows } from '@shared/boards/wall';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { dueRows } from '@server/tooling/due/due-list';
import { anyToolList, needOf, productsNamed } from '@server/tooling/need/need';
import { openOrders } from './production-figures';

/** The first needed first. Another workshop's job on a shared order is that workshop's worry. */
async function shortTools(reading: Reading, machineIds: ReadonlySet<number>) {
  const { claims, toGet } = await needOf(reading);
  const orderIds = new Set((await openOrders(reading).select('productionOrder.id').execute()).map(({ id }) => id));
  const lacking = claims.filter(
    ({ short, order, machineId }) =>
      short > 0 && (machineId === null ? orderIds.has(order.id) : machineIds.has(machineId)),
  );
  const byProduct = [...Map.groupBy(lacking, ({ productId }) => productId)];
  const listed = byProduct.slice(0, mostWallRows);
  const products = await productsNamed(
    reading.db,
    listed.map(([productId]) => productId),
  );
  return {
    shortCount: byProduct.length,
    short: listed.map(([productId, own]) => {
      const { productName, specification } = found(products.get(productId));
      const { machineName, order } = found(own[0]);
      // Jobs that lack the same lent tool one after the other need only one between them.
      const short = Math.min(
        own.reduce((sum, claim) => sum + claim.short, 0),
        toGet.get(productId) ?? 0,
      );
      return { productId, productName, specification, short, neededFor: machineName ?? order.partName };
    }),
  };
}

export async function toolsOnWall(reading: Reading) {
  const { db, scope } = reading;
  const machines = await db
    .selectFrom('machine')
    .select('id')
    .where((eb) => scope.filter(eb.ref('orgId')))
    .execute();
  const machineIds = new Set(machines.map(({ id }) => id));
  const due = (await dueRows(reading, {})).filter(
    ({ state, machineId }) => (state === 'overdue' || state === 'soon') && machineIds.has(machineId),
  );
  return {
    hasToolLists: await anyToolList(db),
    ...(await shortTools(reading, machineIds)),
    dueCount: due.length,
    due: due.slice(0, mostWallRows),
  };
}
