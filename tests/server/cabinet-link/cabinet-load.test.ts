import { expect, onTestFinished, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { cabinetEvents, discrepancies } from '@shared/cabinet-link/cabinet-events';
import { provision } from '@server/app/simulator/provision';
import { startSimulation } from '@server/app/simulator/simulation';
import { eventually } from '../../support/cabinet';
import { onPostgres } from '../../support/databases';
import { startFactoryProcess } from '../../support/factory-process';
import { isLong } from '../../support/long-run';
import { hasMosquitto, startMosquitto } from '../../support/mosquitto';
import { freePort } from '../../support/ports';

const [cabinetCount, eventCount] = isLong ? [50, 10_000] : [5, 400];
const seed = Number(process.env.TOOLCRIB_SEED) || Math.floor(Math.random() * 1e6);

/** Ten things that cannot have happened, at a cabinet whose people hold nothing of `product`. */
const impossible = ({ stock, holding, returns, person, foreignSlot }) => [
  { type: 'take', slot: stock.id, quantity: 999, person },
  { type: 'take', slot: stock.id, quantity: 1, badge: 'NOBODY' },
  { type: 'take', slot: foreignSlot, quantity: 1, person },
  { type: 'take', slot: returns.id, quantity: 1, person },
  { type: 'take', slot: stock.id, quantity: 1, person, codes: ['NO-SUCH-TOOL'] },
  { type: 'load', slot: stock.id, quantity: 21 },
  { type: 'load', slot: holding.id, quantity: 1 },
  { type: 'return', slot: returns.id, quantity: 999, person, product: stock.product.id, reason: 'scrap' },
  { type: 'park', slot: holding.id, quantity: 999, person, product: stock.product.id },
  { type: 'runTime', machine: 'NO-SUCH-MACHINE', seconds: 60 },
];

// The small run pairs each broker with one database. The full one runs all four.
for (const kind of ['embedded', 'mosquitto']) {
  const isLeftOut = (kind === 'mosquitto' && !hasMosquitto) || (!isLong && (kind === 'mosquitto') !== onPostgres());

  test.skipIf(isLeftOut)(
    `${cabinetCount} cabinets' ${eventCount} events survive a bad network and a kill -9, on the ${kind} broker (seed ${seed})`,
    { timeout: 900_000 },
    async () => {
      const mosquitto = kind === 'mosquitto' ? await startMosquitto() : undefined;
      const port = await freePort();
      const factory = await startFactoryProcess(
        mosquitto ? ['--mqtt-url', mosquitto.serverUrl] : ['--mqtt-port', `${port}`],
      );
      const { admin } = factory;
      const cabinets = await provision(admin.call, cabinetCount);
      await mosquitto?.admit((await factory.command('cabinet-passwords')).output);

      const mishaps = { duplicate: 0.1, reorder: 0.1, disconnect: 0.01 };
      const url = mosquitto?.url ?? `mqtt://127.0.0.1:${port}`;
      const simulation = startSimulation(url, cabinets, {
        events: eventCount,
        pause: isLong ? 100 : 20,
        mishaps,
        seed,
      });
      onTestFinished(() => simulation.stop());
      await expect
        .poll(() => simulation.total('stored'), { timeout: 600_000, interval: 5 })
        .toBeGreaterThan(eventCount / 4);
      await factory.kill();
      expect(simulation.total('stored')).toBeLessThan(eventCount);
      await factory.start();
      await simulation.finished();

      expect(
        (await admin.call(discrepancies.list, {})).rows.map(({ cause, message }) => `${message} ${cause}`),
      ).toEqual([]);
      expect((await admin.call(cabinetEvents.list, { status: 'applied' })).total).toBe(eventCount);
      for (const mishap of ['duplicated', 'reordered'] as const)
        expect(simulation.total(mishap)).toBeGreaterThan(eventCount / 40);
      async function expectCountsToAgree() {
        for (const [index, { counts }] of simulation.cabinets.entries()) {
          const booked = (await admin.call(slots.grid, { id: cabinets[index].id })).slots;
          const own = booked.map(({ id }) => ({ id, onHand: counts.get(id).onHand, held: counts.get(id).held }));
          expect(booked).toMatchObject(own);
        }
      }
      await expectCountsToAgree();

      const [{ link }, neighbour] = simulation.cabinets;
      const own = link.state.layout.cabinets[0].slots;
      const { person } = await eventually(async () => ({
        person: (await link.ask({ type: 'identify', scan: cabinets[0].serial })).person.id,
      }));
      const places = {
        stock: own.find(({ product }) => product),
        holding: own.find(({ purpose }) => purpose === 'holding'),
        returns: own.find(({ side }) => side === 'return'),
        foreignSlot: [...neighbour.counts.keys()][0],
      };
      for (const event of impossible({ ...places, person })) link.report({ ...event, at: Date.now() });
      await simulation.finished();

      expect((await admin.call(discrepancies.list, { status: 'open' })).total).toBe(10);
      expect((await admin.call(alarms.list, { kind: 'discrepancy' })).total).toBe(10);
      await expectCountsToAgree();
      expect((await admin.call(stockCheck)).differences).toEqual([]);
    },
  );
}
