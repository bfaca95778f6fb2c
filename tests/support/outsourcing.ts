import { suppliers } from '@shared/catalogue/suppliers';
import { dispatching } from '@shared/production/dispatching';
import { outsourcing } from '@shared/production/outsourcing';
import { planning } from '@shared/production/planning';
import { productionOf } from './production';
import type { Shop } from './shop';

/** Takes orders to a supplier and back, as the administrator. The supplier takes five days, and 1.255 for a piece. */
export async function outsourcingOf(shop: Shop) {
  const { admin, given } = shop;
  const make = productionOf(shop);
  const usual = await admin.call(suppliers.add, { name: 'Brightcoat' });

  /** An order for 100. Operations named `out:…` are the supplier's, and each of the others has a plan. */
  async function order(names: string[], { supplier = usual, inspected = false, ...options } = {}) {
    const terms = { supplierId: supplier.id, leadDays: 5, price: 1.255 };
    const operations = names.map((name) => ({
      name: name.replace('out:', ''),
      inspected,
      ...(name.startsWith('out:') && terms),
    }));
    const made = await make.order({ partId: (await make.part([], { operations })).id, ...options });
    const plans = [];
    for (const { id: stepId } of made.steps.filter(({ supplierId }) => supplierId === null)) {
      const machineId = (await given.machine()).id;
      plans.push({ stepId, machineId, operatorId: admin.id, startAt: make.at(-2), endAt: make.at(6), quantity: 100 });
    }
    const { ids } = plans.length > 0 ? await admin.call(planning.add, { orderId: made.id, plans }) : { ids: [] };
    return { ...made, plans: ids.map((id) => ({ id })) };
  }

  /** `id` is the dispatch's. */
  async function send(stepId: number, quantity: number, more = {}) {
    const { code, ids } = await admin.call(dispatching.send, { lines: [{ stepId, quantity }], ...more });
    return { code, id: ids[0] };
  }

  const receive = (id: number, form: object) => admin.call(dispatching.receive, { id, ...form });
  const ready = async () => (await admin.call(outsourcing.ready, {})).rows.map((row) => row.ready);
  return { make, supplier: usual, order, send, receive, ready };
}
