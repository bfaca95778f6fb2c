// The demo's own cabinets, played by the simulator over the real broker while that is switched on.
import { openingLifetime } from '@shared/cabinet-link/protocol';
import { jobActor } from '@server/core/auth/actor';
import type { Reading, Services, Work } from '@server/core/context';
import { readMeta, writeMeta } from '@server/core/db/meta';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { slotLabel, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { linkedCabinets, issueSecret, revokeSecret } from './cabinets/linked';
import { readLinkState } from './link-state';

export const isSimulating = async (db: Db) => (await readMeta(db, 'simulating')) === '1';

export async function setSimulating({ tx, changed }: Work, { running }: { running: boolean }) {
  if ((await readMeta(tx, 'kind')) !== 'demo') throw new Refusal('link.error.notADemo');
  if (running && (await readLinkState(tx)).outside) throw new Refusal('link.error.simulationOutside');
  await writeMeta(tx, 'simulating', running ? '1' : '0');
  changed('link');
}

/** The slot whose door has just opened for something that the caller booked, as its cabinet has confirmed. */
export async function openDoorOf({ db, actor, now }: Reading) {
  const door = await slotsWithCabinet(db)
    .innerJoin('slotOpening as opening', 'opening.slotId', 'slot.id')
    .innerJoin('movement', 'movement.id', 'opening.movementId')
    .select(['opening.id', 'cabinet.name as cabinetName', 'slot.position'])
    .where((eb) => eb.and({ 'movement.actorKind': 'user', 'movement.actorId': actor.id }))
    .where('opening.reported', '>', 0)
    .where('opening.at', '>', now - openingLifetime)
    .orderBy('opening.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return { door: door ? { id: door.id, slot: slotLabel(door) } : null };
}

/** Links every main cabinet that has no secret of its own. */
async function linkCabinets(work: Work) {
  const { tx } = work;
  const free = await tx
    .selectFrom('cabinet')
    .selectAll()
    .where((eb) => eb.and({ type: 'main', enabled: 1 }))
    .where('id', 'not in', tx.selectFrom('cabinetSecret').select('cabinetId'))
    .execute();
  const cabinets = [];
  for (const cabinet of free) {
    const { userName: serial, secret } = await issueSecret(work, cabinet, { simulated: 1 });
    cabinets.push({ serial, secret });
  }
  return cabinets;
}

/** Connects simulated cabinets to the broker at `url`. `stop` waits so many milliseconds for their events to be stored. */
export type Simulator = (
  services: Services,
  url: string,
  cabinets: Awaited<ReturnType<typeof linkCabinets>>,
) => Promise<{ stop: (wait: number) => Promise<unknown> }>;

export function demoSimulation(services: Services, simulator: Simulator) {
  const db = services.database.reader;
  const act = <T>(action: (work: Work) => Promise<T>) =>
    transact(services, { actor: jobActor('demo'), anyClock: true }, action);
  let running: Awaited<ReturnType<Simulator>> | undefined;

  async function unlink() {
    for (const cabinet of await linkedCabinets(db).where('simulated', '=', 1).execute())
      await act((work) => revokeSecret(work, cabinet));
  }

  /** Ends the cabinets, once what they have sent is stored. */
  async function halt() {
    const ending = running;
    running = undefined;
    await ending?.stop(2000);
  }

  async function follow(url: string) {
    if (await isSimulating(db)) {
      if (running) return;
      running = await simulator(services, url, await act(linkCabinets));
    } else if (running) {
      await halt();
      await unlink();
    }
  }

  /** Whatever the last run left, the server starts with the simulation off. */
  async function reset() {
    if (await isSimulating(db)) await act((work) => setSimulating(work, { running: false }));
    await unlink();
  }

  const begin = () => act((work) => setSimulating(work, { running: true }));

  return { begin, isWanted: () => isSimulating(db), follow, halt, reset };
}
