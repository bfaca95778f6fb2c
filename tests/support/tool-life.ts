import { day, formatTime, hour, minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { reporting } from '@shared/production/reporting';
import { livesOf, usageOf } from '@server/tooling/life/lives';
import { storeUsage } from '@server/tooling/life/store';
import { productionOf } from './production';
import { startShop } from './shop';

/** A shop whose days are counted from 11 March 2026. Times only go forward. */
export async function startLifeShop() {
  const shop = await startShop();
  const { admin, given, clock, services, db } = shop;
  const production = productionOf(shop);
  const storeroom = await given.storeroom();
  const worker = await given.user({ role: 'operator' });
  const first = Date.parse('2026-03-11T00:00:00+08:00');
  const instant = (date: number, hours: number) => first + date * day + Math.round(hours * hour);
  const wall = (date: number, hours: number) => formatTime(instant(date, hours), 'Asia/Shanghai');

  async function goTo(date: number, hours: number) {
    clock.now = Math.max(clock.now, instant(date, hours));
    await db
      .updateTable('session')
      .set({ expiresAt: clock.now + minute })
      .execute();
  }

  async function stocked(quantity: number, overrides = {}) {
    const product = await given.product({ kind: 'consumable', ...overrides });
    await given.received(storeroom.id, product.id, quantity);
    return product.id as number;
  }

  /** An order of one operation, planned for the worker on a machine of its own. */
  async function job(options = {}) {
    const order = await production.planned({ quantity: 5000, operatorId: worker.id, ...options });
    const [{ id: stepId, operationId }] = order.steps;
    const [{ id: planId, machineId }] = order.plans;
    return { orderId: order.id, partId: order.partId, stepId, operationId: operationId as number, planId, machineId };
  }

  /** Resolves to its movement's id. */
  async function take(date: number, hours: number, productId: number, quantity: number, more = {}) {
    await goTo(date, hours);
    await admin.call(tools.issue, { storeroomId: storeroom.id, productId, quantity, userId: worker.id, ...more });
    return (await db.selectFrom('movement').select('id').orderBy('id', 'desc').executeTakeFirstOrThrow()).id;
  }

  /** A day's work from 08:00 to 16:00. */
  async function shift({ planId }: { planId: number }, date: number, good: number, more = {}) {
    await goTo(date, 16);
    const times = { startAt: wall(date, 8), endAt: wall(date, 16) };
    return (await admin.call(reporting.report, { planId, good, operatorId: worker.id, ...times, ...more })).id;
  }

  const reading = { db, settings: await services.settings() };
  const store = () =>
    storeUsage({ services, now: clock.now, signal: new AbortController().signal, days: 0, runInWorker: null as never });
  return {
    ...shop,
    production,
    storeroom,
    worker,
    instant,
    wall,
    goTo,
    stocked,
    job,
    take,
    shift,
    store,
    lives: (wanted = {}) => livesOf(reading, wanted),
    usage: (wanted = {}) => usageOf(reading, wanted),
  };
}
