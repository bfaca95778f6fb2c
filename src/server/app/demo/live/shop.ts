// The demo factory going on by itself. It keeps nothing in memory, so it carries on alike after a minute or a month.
import { setTimeout } from 'node:timers/promises';
import type { Services } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { seededRandom } from '../../random';
import type { Identity } from '../../simulator/connection';
import { startSimulation } from '../../simulator/simulation';
import { emptyReturnSlot, useCabinet } from './crib';
import { reportStates } from './machine-states';
import { keepOrdersComing, reportOutput } from './production';
import { sceneOf } from './scene';

/** Brisk while a visitor has a first look, and calmer from then on. */
const pauseAfter = (rounds: number) => Math.min(4 + rounds, 45) * 1000;

type Rest = (milliseconds: number, signal: AbortSignal) => Promise<unknown>;

const sleep: Rest = (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal }).catch(() => undefined);

/** Connects the cabinets to the broker at `url`, where they answer their doors, and sets the people to work. */
export function startLiveShop(services: Services, url: string, identities: readonly Identity[], rest = sleep) {
  const idle = identities.map((identity) => ({ ...identity, badges: [] }));
  const simulation = startSimulation(url, idle, { pause: 0, events: 0 });
  const scene = sceneOf(services, simulation, seededRandom(services.clock()));
  const stopping = new AbortController();
  const { signal } = stopping;

  const isSending = () =>
    simulation.cabinets.some(({ link }) => link.isOnline() && link.tally.stored < link.tally.events);

  async function live() {
    // The cabinets are connecting.
    await rest(1000, signal);
    for (let round = 0; !signal.aborted; round += 1) {
      const chores = round % 2 === 0 ? [keepOrdersComing, reportOutput] : [emptyReturnSlot, reportStates];
      for (const chore of [useCabinet, ...chores]) {
        await chore(scene).catch((error: unknown) => {
          // A visitor may have changed anything, and then the shop does something else.
          services.log[error instanceof Refusal ? 'debug' : 'warn'](error, "a chore of the demo's simulation failed");
        });
      }
      // Until the books have the cabinets' events, a tool that is on its way back could be returned twice.
      while (isSending() && !signal.aborted) await sleep(20, signal);
      await rest(pauseAfter(round), signal);
    }
  }

  const lived = live();
  return {
    async stop(grace: number) {
      stopping.abort();
      await lived;
      await simulation.stop(grace);
    },
  };
}
