// The demo's own cabinets, played by the simulator over the real broker while a visitor wants it.
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import { readMeta, writeMeta } from '@server/core/db/meta';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { linkedCabinets, issueSecret, revokeSecret } from './cabinets/linked';
import { readLinkState } from './link-state';

export const isSimulating = async (db: Db) => (await readMeta(db, 'simulating')) === '1';

export async function setSimulating({ tx, changed }: Work, { running }: { running: boolean }) {
  if ((await readMeta(tx, 'kind')) !== 'demo') throw new Refusal('link.error.notADemo');
  if (running && (await readLinkState(tx)).outside) throw new Refusal('link.error.simulationOutside');
  await writeMeta(tx, 'simulating', running ? '1' : '0');
  changed('link');
}

/** Links every main cabinet that has no secret of its own. Each is used by the people and machines of its workshop. */
async function linkCabinets(work: Work) {
  const { tx } = work;
  const free = await tx
    .selectFrom('cabinet')
    .selectAll()
    .where((eb) => eb.and({ type: 'main', enabled: 1 }))
    .where('id', 'not in', tx.selectFrom('cabinetSecret').select('cabinetId'))
    .execute();
  const people = await tx.selectFrom('user').select(['badge', 'orgId']).where('badge', '!=', '').execute();
  const machines = await tx.selectFrom('machine').select(['code', 'orgId']).where('enabled', '=', 1).execute();
  const cabinets = [];
  for (const cabinet of free) {
    const { userName: serial, secret } = await issueSecret(work, cabinet, { simulated: 1 });
    const here = ({ orgId }: { orgId: number }) => orgId === cabinet.orgId;
    const badges = people.filter(here).map(({ badge }) => badge ?? '');
    cabinets.push({ serial, secret, badges, machines: machines.filter(here).map(({ code }) => code) });
  }
  return cabinets;
}

/** Connects simulated cabinets to the broker at `url`. `stop` waits so many milliseconds for their events to be stored. */
export type Simulator = (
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
      running = await simulator(url, await act(linkCabinets));
    } else if (running) {
      await halt();
      await unlink();
    }
  }

  /** A demo always starts with its simulation off. */
  async function reset() {
    if (await isSimulating(db)) await act((work) => setSimulating(work, { running: false }));
    await unlink();
  }

  return { isWanted: () => isSimulating(db), follow, halt, reset };
}
