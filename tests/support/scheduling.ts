import { downtimes } from '@shared/plant/downtime';
import { shifts } from '@shared/plant/shifts';
import { parts } from '@shared/production/parts';
import { schedule } from '@shared/production/schedule';
import { productionOf } from './production';
import { startShop } from './shop';

/** `Mon 08:00` for a time in the week of Monday 9 March 2026, and `Mon+ 08:00` for the next. */
export const weekTime = (time: string) => {
  const days = Number(time.slice(8, 10)) - 9;
  return `${['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'][days % 7]}${days > 6 ? '+' : ''} ${time.slice(11, 16)}`;
};

/** A shop that works every day from 08:00 to 17:00. It is Monday 9 March 2026 at 07:00. */
export async function schedulingShop(machineNames = ['Lathe 1', 'Lathe 2', 'Mill']) {
  const shop = await startShop({ at: '2026-03-09T07:00:00+08:00' });
  const { admin, given, db } = shop;
  const make = productionOf(shop);
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '17:00' });
  const machine = {};
  for (const name of machineNames) machine[name] = (await given.machine({ name })).id;

  let count = 0;
  /** Each operation is `{ name, seconds, on }`, and may have any other field of the part's form. */
  async function part(operations) {
    const form = { name: `Shaft ${(count += 1)}`, drawingNumber: `S-${count}` };
    const machineIds = (names = []) => names.map((name) => machine[name]);
    const routing = operations.map(({ on, ...more }) => ({ ...more, machineIds: machineIds(on) }));
    return (await admin.call(parts.add, { ...form, operations: routing })).id;
  }

  const previewAndAccept = async (scenario = {}, client = admin) => {
    const preview = await client.call(schedule.preview, scenario);
    return { preview, ...(await client.call(schedule.accept, { ...scenario, token: preview.token })) };
  };

  const plansOf = (orderId?: number) =>
    db
      .selectFrom('productionPlan as plan')
      .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
      .innerJoin('machine', 'machine.id', 'plan.machineId')
      .selectAll('plan')
      .select(['step.name as operation', 'machine.name as machineName'])
      .$if(!!orderId, (query) => query.where('plan.orderId', '=', orderId))
      .orderBy('plan.orderId')
      .orderBy('step.sequence')
      .orderBy('plan.id')
      .execute();

  const line = ({ operation, quantity, machineName, supplierName, startAt, endAt }) =>
    `${operation} ${quantity} ${machineName || supplierName} ${weekTime(startAt)} - ${weekTime(endAt)}`;
  const wall = (instant: number) => make.at((instant - shop.clock.now) / 3_600_000);
  /** An order's stored plans, a line each. */
  const stored = async ({ id }) =>
    (await plansOf(id)).map((plan) => line({ ...plan, startAt: wall(plan.startAt), endAt: wall(plan.endAt) }));

  /** Lets time pass until a day of March and a time, such as `09 10:00`. */
  const until = (time: string) => void (shop.clock.now = Date.parse(`2026-03-${time.replace(' ', 'T')}:00+08:00`));
  const march = (time: string) => `2026-03-${time}:00`;
  const breakDown = (name: string, end: string) =>
    admin.call(downtimes.add, { machineId: machine[name], endAt: march(end), reason: 'Spindle' });

  return { ...shop, make, machine, part, previewAndAccept, plansOf, line, stored, until, march, breakDown };
}
