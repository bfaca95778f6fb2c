import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { findDevice } from '../access/actors';
import type { Work } from '@server/core/context';
import { lockRow, saveEdit } from '@server/core/db/rows';
import { open, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { badgeEndpoints } from './badge';
import { pairingEndpoints, requireMayPlace } from './pairing';

const rows = listing(pairedDevices.list, {
  query: ({ db, scope }) =>
    db
      .selectFrom('device')
      .innerJoin('org', 'org.id', 'device.orgId')
      .selectAll('device')
      .select('org.name as orgName')
      .where((eb) => scope.filter(eb.ref('device.orgId'))),
  order: [['id', 'desc']],
});

async function lockVisibleDevice({ tx, scope, changed }: Work, id: number) {
  const device = await lockRow(tx, 'device', id);
  scope.require(device);
  changed('device', device);
  // The screen itself listens only for what changes its wall.
  changed('wall');
  return device;
}

export const deviceEndpoints = [
  ...pairingEndpoints,
  ...badgeEndpoints,
  ...rows.endpoints(pairedDevices.export),
  open(deviceSession.self, async ({ services, client, settings }) => {
    const device = await findDevice(services, client.token, client.ip);
    return device ? { ...device, idleSeconds: settings.counterIdleSeconds } : null;
  }),
  write(pairedDevices.edit, async (work, { id, version, name, orgId }) => {
    const { kind } = await lockVisibleDevice(work, id);
    await requireMayPlace(work, kind, orgId);
    await saveEdit(work.tx, 'device', { id, version }, { name, orgId });
    work.changed('device', { orgId });
  }),
  write(pairedDevices.revoke, async (work, { ids }) => {
    for (const id of [...new Set(ids)].sort((a, b) => a - b)) {
      await lockVisibleDevice(work, id);
      await work.tx.deleteFrom('device').where('id', '=', id).execute();
    }
  }),
];
