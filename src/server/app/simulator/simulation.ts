// Any number of cabinets, each a real MQTT client. They go on working while offline, and catch up afterwards.
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { SlotStock } from '@shared/cabinet-link/protocol';
import { seededRandom } from '../random';
import { connectCabinet, type Connection, type Identity, type Mishaps } from './connection';
import { shopFloor, type Person } from './shop-floor';

export interface SimulatedCabinet extends Identity {
  /** Of the people who use it. */
  badges: string[];
  machines?: string[];
}

interface SimulationOptions {
  /** The mean time between two events at one cabinet, in milliseconds. */
  pause: number;
  /** How many events in all. Without it they go on until stopped. */
  events?: number;
  mishaps?: Mishaps;
  seed?: number;
  /** Others change the stock too, so a cabinet asks before it acts, and acts only while online. */
  sharesStock?: boolean;
}

/** A cabinet that finds nothing to do this often in a row waits for a while. */
const patience = 50;

export function startSimulation(url: string, cabinets: readonly SimulatedCabinet[], options: SimulationOptions) {
  const { pause, seed = Date.now(), sharesStock } = options;
  const stopping = new AbortController();
  const { signal } = stopping;
  const rest = (time: number) =>
    time > 0 ? setTimeout(time, undefined, { signal }).catch(() => undefined) : setImmediate();

  async function insist<Answer>(link: Connection, request: Parameters<Connection['ask']>[0]) {
    while (!signal.aborted) {
      const reply = link.state.layout && (await link.ask<Answer>(request));
      if (reply) return reply;
      await rest(100);
    }
    return undefined;
  }

  function simulate(cabinet: SimulatedCabinet, index: number) {
    const random = seededRandom(seed + index);
    const link = connectCabinet(url, cabinet, seededRandom(~(seed + index)), options.mishaps);
    const people: Person[] = [];
    const floor = shopFloor(random, people, cabinet.machines ?? []);
    // The remainder goes to the first cabinets.
    let left = Math.ceil(((options.events ?? Infinity) - index) / cabinets.length);

    link.state.onOpen = (opening) => {
      const event = floor.opened(opening, link.state.layout);
      if (event) link.report(event);
    };

    async function recount() {
      const reply = await insist<{ slots: SlotStock[] }>(link, { type: 'stock' });
      if (reply?.ok) floor.recount(reply.slots);
    }

    async function act() {
      if (sharesStock) await recount();
      const step = link.state.layout && floor.next(link.state.layout);
      if (!step || signal.aborted) return false;
      const { event } = step;
      if (sharesStock && event.type === 'take') {
        const { slot, quantity, product } = event;
        const reply = await link.ask({ type: 'authorizeTake', person: event.person ?? 0, slot, quantity, product });
        if (!reply?.ok) return false;
      }
      step.commit();
      link.report(event);
      return true;
    }

    async function live() {
      for (const scan of cabinet.badges) {
        const reply = await insist<{ person: Person }>(link, { type: 'identify', scan });
        if (reply?.ok) people.push(reply.person);
      }
      await recount();
      for (let idle = 0; left > 0 && !signal.aborted;) {
        const acted = await act();
        [left, idle] = acted ? [left - 1, 0] : [left, idle + 1];
        if (acted) await rest(random.between(0, 2 * pause));
        else await rest(idle % patience === 0 || sharesStock ? 1000 : 0);
      }
    }

    return { serial: cabinet.serial, link, counts: floor.counts, done: live() };
  }

  const all = cabinets.map(simulate);
  const total = (figure: keyof Connection['tally']) => all.reduce((sum, { link }) => sum + link.tally[figure], 0);

  async function allStored(deadline = Infinity) {
    while (total('stored') < total('events') && performance.now() < deadline && !closed) await setTimeout(50);
  }

  let closed = false;
  return {
    cabinets: all,
    total,
    /** Resolves when every event has been made and stored. */
    finished: () => Promise.all(all.map(({ done }) => done)).then(() => allStored()),
    /** Waits up to `grace` milliseconds for the events that are not yet stored. */
    async stop(grace = 0) {
      stopping.abort();
      await allStored(performance.now() + grace);
      closed = true;
      await Promise.all(all.map(({ link }) => link.close()));
    },
  };
}

export type Simulation = ReturnType<typeof startSimulation>;
