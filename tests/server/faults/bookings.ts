// The writes that the fault tests interrupt, and the check that each is there exactly once.
import { expect } from 'vitest';
import type { Route } from '@shared/core/api/route';
import { stockCheck } from '@shared/stock/stock-check';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { reporting } from '@shared/production/reporting';
import type { Client } from '../../support/client';
import { productionOf } from '../../support/production';
import type { Shop } from '../../support/shop';
import type { Random } from '../seeded/random';

export interface Booking {
  key: string;
  route: Route;
  input: object;
  quantity: number;
}

export interface Answer {
  code: number;
  error?: string;
  data?: { tools?: { code: string }[] };
}

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);
const sorted = (texts: string[]) => texts.toSorted();

/** Deliveries, issues and output reports. Each changes several tables, and none is refused for being made twice. */
export async function startBookings(shop: Shop, random: Random) {
  const production = productionOf(shop);
  const [{ id: storeroomId }, { id: productId }] = [await shop.given.storeroom(), await shop.given.product()];
  const opening = (await shop.given.received(storeroomId, productId, 100)).length;
  const { plans } = await production.planned({ quantity: 900_000 });
  const acknowledged = new Map<Booking, Answer>();
  let made = 0;

  function next(): Booking {
    const [key, quantity] = [`booking ${(made += 1)}`, random.between(1, 3)];
    const kinds = [
      // A delivery is larger than any issue, so the storeroom never runs out.
      { route: stores.receive, input: { storeroomId, note: key, lines: [{ productId, quantity: 4 }] }, quantity: 4 },
      { route: tools.issue, input: { storeroomId, productId, quantity }, quantity },
      { route: reporting.report, input: production.outputForm(plans[0].id, quantity, { note: key }), quantity },
    ];
    return { key, ...kinds[made % kinds.length] };
  }

  /** Undefined if no answer came. */
  async function send(client: Client, booking: Booking): Promise<Answer | undefined> {
    const answer = await client
      .attempt(booking.route, booking.input, { 'idempotency-key': booking.key })
      .catch(() => undefined);
    if (answer?.code === 200) acknowledged.set(booking, answer);
    return answer;
  }

  /**
   * Eight clients book until each has had one failure. `fault` strikes a few milliseconds after some answer, while the
   * other clients' bookings are at any stage.
   */
  async function untilFault(client: Client, fault: () => unknown) {
    const [due, delay] = [acknowledged.size + random.between(1, 20), random.between(0, 10)];
    let struck: Promise<unknown> | undefined;
    async function keepBooking() {
      for (;;) {
        const booking = next();
        const answer = await send(client, booking);
        if (answer?.code !== 200) return { booking, answer };
        if (acknowledged.size >= due) struck ??= new Promise((wake) => setTimeout(wake, delay)).then(fault);
      }
    }
    const failed = await Promise.all(Array.from({ length: 8 }, keepBooking));
    expect(struck, `bookings failed before the fault: ${JSON.stringify(failed[0].answer)}`).toBeDefined();
    await struck;
    return failed;
  }

  /** As the console does, under the same keys. */
  async function repeat(client: Client, failed: { booking: Booking }[]) {
    for (const answer of await Promise.all(failed.map(({ booking }) => send(client, booking))))
      expect(answer).toMatchObject({ code: 200 });
  }

  /** The database holds the acknowledged bookings, whole, and nothing of any other. */
  async function expectBooks({ db, admin }: Pick<Shop, 'db' | 'admin'>) {
    const of = (route: Route) => [...acknowledged.keys()].filter((booking) => booking.route === route);
    const asked = (route: Route) => sorted(of(route).map(({ key, quantity }) => `${key}: ${quantity}`));
    const stored = (rows: { note: string; quantity: number }[]) =>
      sorted(rows.map(({ note, quantity }) => `${note}: ${quantity}`));
    const quantityOf = (route: Route) => total(of(route).map(({ quantity }) => quantity));

    const delivered = await db.selectFrom('movement').select(['note', 'quantity']).where('note', '!=', '').execute();
    expect(stored(delivered)).toEqual(asked(stores.receive));

    const all = await db.selectFrom('tool').select(['code', 'status']).execute();
    const handedOut = of(tools.issue).flatMap((booking) => acknowledged.get(booking)?.data?.tools ?? []);
    expect(all).toHaveLength(opening + quantityOf(stores.receive));
    expect(handedOut).toHaveLength(quantityOf(tools.issue));
    expect(sorted(all.filter(({ status }) => status === 'inUse').map(({ code }) => code))).toEqual(
      sorted(handedOut.map(({ code }) => code)),
    );

    const reports = await db.selectFrom('outputReport').select(['note', 'good as quantity']).execute();
    expect(stored(reports)).toEqual(asked(reporting.report));
    expect(await db.selectFrom('productionPlan').select('good').execute()).toEqual([
      { good: quantityOf(reporting.report) },
    ]);
    expect(await db.selectFrom('lot').select('id').execute()).toHaveLength(reports.length);

    const keys = await db.selectFrom('idempotency').select('key').execute();
    expect(sorted(keys.map(({ key }) => key))).toEqual(sorted([...acknowledged.keys()].map(({ key }) => key)));
    const urls = [stores.receive, tools.issue, reporting.report].map(({ path }) => `/api${path}`);
    const logged = db.selectFrom('operationLog').select('id').where('ok', '=', 1).where('url', 'in', urls);
    expect(await logged.execute()).toHaveLength(acknowledged.size);

    expect(await admin.call(stockCheck, {})).toMatchObject({ tools: all.length, differences: [] });
  }

  return { next, send, untilFault, repeat, expectBooks, count: () => acknowledged.size };
}
