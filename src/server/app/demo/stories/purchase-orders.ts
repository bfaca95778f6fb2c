// One purchase order in each state. The one that is partly received is overdue.
import { day, formatDate, hour } from '@shared/core/time';
import { purchaseOrders } from '@shared/purchasing/orders';
import { stores } from '@shared/stock/stores';
import { jobActor } from '@server/core/auth/actor';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { reviewOrderAlarms } from '@server/purchasing/orders/alarms';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

export async function* placePurchaseOrders(stage: Stage): Story {
  const { call, present, storeId: storeroomId } = stage;
  const { storekeeper, supervisor } = stage.accounts;
  const range = stage.everyday.map(({ product }) => product);
  const bySupplier = [...Map.groupBy(range, ({ form }) => form.supplierName)];
  const inDays = (days: number) => formatDate(stage.now() + days * day, present.settings.timeZone);
  let turn = 0;

  /** Two products of the next supplier, in whole packs, for at least so many yuan each. */
  async function order(yuan: number, more: { promisedOn?: string; draft?: boolean; note?: string } = {}) {
    const [name, products] = found(bySupplier[turn++ % bySupplier.length]);
    const supplier = present.tx
      .selectFrom('supplier')
      .select('id')
      .where('name', '=', name ?? '');
    const lines = products.slice(-2).map(({ id, form }) => {
      const packSize = form.packSize ?? 1;
      return { productId: id, quantity: Math.ceil(yuan / form.price / packSize) * packSize };
    });
    const { id: supplierId } = await supplier.executeTakeFirstOrThrow();
    return { lines, id: (await call(storekeeper, purchaseOrders.add, { supplierId, lines, ...more })).id };
  }
  async function deliver({ id, lines }: Awaited<ReturnType<typeof order>>, count: number) {
    const note = `SH${inDays(0).replaceAll('-', '')}-${id}`;
    await call(storekeeper, stores.receive, { storeroomId, purchaseOrderId: id, note, lines: lines.slice(0, count) });
  }

  yield daysAgo(stage, 24, 9);
  const whole = await order(400, { promisedOn: inDays(5) });
  const short = await order(300, { promisedOn: inDays(6) });
  const cancelled = await order(300);
  yield stage.after(5 * hour);
  await call(storekeeper, purchaseOrders.cancel, { id: cancelled.id, reason: '规格订错，另行下单' });
  yield daysAgo(stage, 20, 10);
  await deliver(whole, 2);
  await deliver(short, 1);
  yield daysAgo(stage, 18, 15);
  await call(storekeeper, purchaseOrders.closeShort, { id: short.id, reason: '供应商缺货，余数不再交付' });

  yield daysAgo(stage, 11, 9);
  const late = await order(400, { promisedOn: inDays(8) });
  yield daysAgo(stage, 5, 14);
  await deliver(late, 1);
  yield daysAgo(stage, 2, 9);
  const approved = await order(2800, { promisedOn: inDays(7), note: '请送至总库，随货附材质证明' });
  yield stage.after(2 * hour);
  await call(supervisor, purchaseOrders.approve, { id: approved.id });
  await reviewOrderAlarms(
    stage.workOf(jobActor('checkAlarms')),
    found(await findRow(present.tx, 'purchaseOrder', late.id)),
  );

  yield hoursAgo(stage, 3);
  await order(3200);
  await order(500, { draft: true });
}
