import { checks } from '@shared/production/checks';
import { dimensions } from '@shared/production/dimensions';
import { firstPieces } from '@shared/production/first-pieces';
import { productionOrders } from '@shared/production/orders';
import { productionOf } from './production';
import type { Shop } from './shop';

export const drawn = [
  { name: 'Diameter', tolerance: 'Φ25 ±0.02', unit: 'mm', gauge: 'Micrometer' },
  { name: 'Thread', tolerance: 'M8-6H', gauge: 'Plug gauge' },
];

/** A planned order of 100 that is turned and then milled. Turning has these checks, and both have `listed` to measure. */
export async function checkedOrder(shop: Shop, flags: object, { listed = drawn, ...options } = {}) {
  const { admin } = shop;
  const make = productionOf(shop);
  const drawingNumber = crypto.randomUUID();
  const part = await make.part([], { drawingNumber, operations: [{ name: 'Turn', ...flags }, { name: 'Mill' }] });
  const { operations } = await admin.call(dimensions.ofPart, { id: part.id });
  const list = (lines: object[]) =>
    admin.attempt(dimensions.save, {
      partId: part.id,
      operations: operations.map(({ id }) => ({ id, dimensions: lines })),
    });
  await list(listed);
  const order = await make.planned({ partId: part.id, ...options });
  const [turn, mill] = order.plans;
  const setUp = { stepId: turn.stepId, machineId: turn.machineId };

  /** Each sample has a value for each dimension. */
  async function measured(stepId: number, ...samples: string[][]) {
    const current = (await admin.call(dimensions.ofStep, { orderId: order.id, stepId })).dimensions;
    return current.map(({ id }, index) => ({ dimensionId: id, values: samples.map((values) => values[index] ?? '') }));
  }
  const check = async (values: string[], more = {}) =>
    admin.attempt(firstPieces.check, { ...setUp, measured: await measured(turn.stepId, values), ...more });
  const inspect = ({ id }: { id: number }, form: object) => admin.attempt(checks.inspect, { reportId: id, ...form });
  const details = () => admin.call(productionOrders.get, { id: order.id });
  return { make, part, order, turn, mill, setUp, list, measured, check, inspect, details };
}
