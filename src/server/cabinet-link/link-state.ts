// Whether the broker is up. The server that runs the link stores this, so that every replica can show it.
import type { Message } from '@shared/core/i18n/messages';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { readMeta, writeMeta } from '@server/core/db/meta';
import type { Db } from '@server/core/db/schema';
import { transact } from '@server/core/transact';

export interface LinkState {
  state: 'off' | 'up' | 'down';
  outside: boolean;
  addresses: string[];
  problem?: Message;
}

export const linkOff: LinkState = { state: 'off', outside: false, addresses: [] };

export async function readLinkState(db: Db): Promise<LinkState> {
  const stored = await readMeta(db, 'cabinetLink');
  return stored ? (JSON.parse(stored) as LinkState) : linkOff;
}

/** Resolves to whether it differs from what was known. */
export async function saveLinkState(services: Services, state: LinkState) {
  const stored = JSON.stringify(state);
  if (stored === JSON.stringify(await readLinkState(services.database.reader))) return false;
  await transact(services, { actor: jobActor('cabinets'), anyClock: true }, async ({ tx, changed }) => {
    await writeMeta(tx, 'cabinetLink', stored);
    changed('link');
  });
  return true;
}
