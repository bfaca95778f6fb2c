import type { Received } from '@shared/core/api/route';
import { tools } from '@shared/crib/tools';
import { travellers } from '@shared/crib/travellers';
import type { Client } from './client';
import { productionOf } from './production';
import { startShop } from './shop';

type Kit = Received<typeof travellers.kit>;

/** Each line as its specification, quantity and place. */
export const linesOf = ({ lines }: Pick<Kit, 'lines'>) =>
  lines.map(({ pile, quantity }) => `${pile.specification} ${quantity} ${pile.placeName}`);

export const countsOf = (rows: readonly { specification: string; quantity: number }[]) =>
  rows.map(({ specification, quantity }) => `${specification} ${quantity}`);

export async function startKitShop() {
  const shop = await startShop();
  const { given } = shop;
  const production = productionOf(shop);
  const storeroom = await given.storeroom({ name: 'Store' });
  const [attendant, worker] = [await given.user({ role: 'attendant' }), await given.user({ role: 'operator' })];

  async function stocked(specification: string, kind: string, quantity: number, marked = false) {
    const { id } = await given.product({ specification, kind, marked });
    if (quantity > 0) await given.received(storeroom.id, id, quantity);
    return id as number;
  }

  /** An order of the worker's, planned from and until so many hours from now. */
  function job([from, until]: number[], { plan = {}, ...more } = {}) {
    const times = { startAt: production.at(from), endAt: production.at(until) };
    return production.planned({ operatorId: worker.id, plan: { ...times, ...plan }, ...more });
  }

  const kitOf = (orderId: number, more = {}, client: Client = attendant) =>
    client.call(travellers.kit, { orderId, userId: worker.id, ...more });

  /** Books a kit as the counter does. */
  async function issue({ jobs, lines }: Kit, userId = worker.id) {
    const [{ stepId, machineId }] = jobs.filter(({ chosen }) => chosen);
    for (const { pile, quantity } of lines) {
      const { productId, placeId, condition, code } = pile;
      const take = { userId, stepId, machineId, quantity, condition, codes: code ? [code] : null };
      if (pile.place === 'slot') await attendant.call(tools.take, { ...take, slotId: placeId });
      else await attendant.call(tools.issue, { ...take, productId, storeroomId: placeId });
    }
  }
  return { ...shop, production, storeroom, attendant, worker, stocked, job, kitOf, issue };
}
