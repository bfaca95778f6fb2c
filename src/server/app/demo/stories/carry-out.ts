import { minute } from '@shared/core/time';
import { orderPaths, type CabinetOrderStatus, type CabinetOrderType } from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import type { Actor } from '@server/core/auth/actor';
import type { Stage } from '../stage';
import type { Story } from '../timeline';

export interface DemoOrder {
  id: number;
  type: CabinetOrderType;
  receiver: Actor;
  /** Of a handover. */
  giver?: Actor;
}

/** The step that leads to each status on an order's usual path. */
const stepTo: Record<
  CabinetOrderStatus,
  'accept' | 'start' | 'takeNew' | 'depositOld' | 'deposit' | 'pickUp' | 'finish' | 'settle' | null
> = {
  pending: null,
  terminated: null,
  cancelled: null,
  received: 'accept',
  underway: 'start',
  replacing: 'takeNew',
  replaced: 'depositOld',
  handingOver: 'deposit',
  handover: 'pickUp',
  finished: 'finish',
  settled: 'settle',
};

/** Loads or empties an order's slots. With `most`, no more than that is loaded into each. */
export async function doLines({ call, present }: Stage, { id, type, receiver }: DemoOrder, most = Infinity) {
  const lines = present.tx.selectFrom('workOrderLine').select(['id', 'quantity']).where('workOrderId', '=', id);
  for (const { id: lineId, quantity } of await lines.orderBy('id').execute()) {
    if (type === 'replenish') await call(receiver, orderSteps.load, { id, lineId, quantity: Math.min(quantity, most) });
    if (type === 'collect') await call(receiver, orderSteps.collect, { id, lineId });
  }
}

/** Takes a pending order along its path as far as a status, a few minutes for each step. */
export async function* carryOut(stage: Stage, order: DemoOrder, until: CabinetOrderStatus = 'settled'): Story {
  const path = orderPaths[order.type];
  for (const status of path.slice(0, path.indexOf(until) + 1)) {
    const step = stepTo[status];
    if (!step) continue;
    yield stage.after(stage.random.between(3, 9) * minute);
    if (step === 'finish') await doLines(stage, order);
    const actor = step === 'settle' ? stage.accounts.supervisor : step === 'deposit' ? order.giver : undefined;
    await stage.call(actor ?? order.receiver, orderSteps[step], { id: order.id });
  }
}
