// When what a job lacks is due from a supplier.
import type { ToolArrival } from '@shared/production/tool-arrival';
import type { Reading } from '@server/core/context';
import { hooksOf } from '@server/core/module';
import type { Supplied } from './supply';

type Delivery = Omit<ToolArrival, 'enough'> & { productId: number; quantity: number };

declare module '@server/core/module' {
  interface Hooks {
    /** What placed orders still await of these products, the earliest first. */
    awaitedDeliveries: (reading: Reading, productIds: readonly number[]) => Promise<readonly Delivery[]>;
  }
}

/** Deliveries serve the jobs in the order of their start, as stock does. */
export async function arrivalsFor(reading: Reading, claims: readonly Supplied[], toGet: ReadonlyMap<number, number>) {
  const lacking = Map.groupBy(
    claims.filter(({ short }) => short > 0),
    ({ productId }) => productId,
  );
  const [hook] = hooksOf(reading, 'awaitedDeliveries');
  const deliveries = hook && lacking.size > 0 ? await hook(reading, [...lacking.keys()]) : [];
  const arrivals = new Map<Supplied, ToolArrival>();
  const onOrder = new Map<number, number>();

  for (const [productId, own] of Map.groupBy(deliveries, (delivery) => delivery.productId)) {
    let coming = 0;
    const upTo = own.map((delivery) => (coming += delivery.quantity));
    onOrder.set(productId, coming);
    // A tool that comes back serves several jobs, so their shortages can add up to more than has to be got.
    const most = toGet.get(productId) ?? 0;
    let lacked = 0;
    for (const claim of lacking.get(productId) ?? []) {
      const anyLeft = coming > lacked;
      lacked = Math.min(lacked + claim.short, most);
      const index = upTo.findIndex((total) => total >= lacked);
      const delivery = own.at(index);
      if (delivery && (index >= 0 || anyLeft)) arrivals.set(claim, { ...delivery, enough: index >= 0 });
    }
  }
  return { arrivals, onOrder };
}
