import { holds } from '@shared/core/permissions';
import { confinements } from '@shared/system/confinement';
import { minute } from '@shared/core/time';
import type { Services } from '@server/core/context';
import { prebuilt } from '@server/core/db/prebuilt';
import type { Row } from '@server/core/db/schema';
import type { Actor } from '@server/core/auth/actor';
import { bestEffortWrite } from './best-effort-write';
import { digest } from '@server/core/auth/secrets';

const deviceWith = prebuilt((db, tokenHash: string) =>
  db.selectFrom('device').selectAll().where('tokenHash', '=', tokenHash),
);

/** The device that a token belongs to. It is noted as seen, at most once a minute. */
export async function findDevice({ database, clock, events, log }: Services, token: string, ip?: string) {
  const [device] = await deviceWith(database.reader, digest(token));
  const now = clock();
  if (device && Math.abs(now - (device.lastSeenAt ?? 0)) >= minute) {
    const noted = database
      .write((tx) => tx.updateTable('device').set({ lastSeenAt: now, ip }).where('id', '=', device.id).execute())
      .then(() => events.publish([{ topic: 'device', owner: { orgId: device.orgId } }]));
    await bestEffortWrite(log, 'could not note a device as seen', noted);
  }
  return device;
}

/** Its scope is its organization and those below. */
export function deviceActor({ id, kind, name, orgId }: Row<'device'>): Actor {
  const { permissions, routes } = confinements[kind];
  const role = { id: 0, key: kind, name, dataScope: '4', permissions: new Set<string>(permissions) } as const;
  return { kind: 'screen', id, name, userName: name, orgId, roles: [role], routes };
}

/** A user as they are at a self-service counter, where even an administrator is only a worker. */
export function atCounter(user: Actor): Actor {
  const { permissions, routes } = confinements.worker;
  const roles = user.roles.map((role) => {
    const held = [...role.permissions];
    return { ...role, permissions: new Set<string>(permissions.filter((permission) => holds(held, permission))) };
  });
  return { ...user, roles, routes };
}
