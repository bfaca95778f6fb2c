import { randomInt } from 'node:crypto';
import type { Parsed } from '@shared/core/api/route';
import { asScanned } from '@shared/core/scan-text';
import { minute } from '@shared/core/time';
import { withDescendants } from '@shared/core/tree';
import { deviceSession, pairedDevices, deviceKinds, type DeviceKind } from '@shared/system/pairing';
import { digest, newToken } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { chosenRow, insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { open, write, preparedWrite } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { Refusal } from '@server/core/refusal';
import { findDevice } from '../access/actors';
import { orgTree, scopeFor } from '../access/data-scope';
import { countAttempt } from '../access/lockout';
import { idleSecondsAt } from '../access/sessions';
import { pairedGrantsOf } from '../declarations';
import { badgeEndpoints } from './badge';

const lifetime = 5 * minute;
/** Codes that are alive at once. Behind a proxy, every screen of a factory may come from one address. */
const mostCodes = { perAddress: 30, inAll: 1000 };

const newCode = open(deviceSession.newCode, ({ services, client: { ip }, now }, { kind }) =>
  services.database.write(async (tx) => {
    await tx.deleteFrom('pairingCode').where('expiresAt', '<=', now).execute();
    const alive = await tx.selectFrom('pairingCode').select(['code', 'ip']).execute();
    if (alive.length >= mostCodes.inAll || alive.filter((one) => one.ip === ip).length >= mostCodes.perAddress)
      throw new Refusal('device.error.tooManyCodes', { minutes: lifetime / minute });

    let code: string;
    do code = String(randomInt(100_000, 1_000_000));
    while (alive.some((one) => one.code === code));
    const token = newToken();
    await tx
      .insertInto('pairingCode')
      .values({ code, kind, tokenHash: digest(token), ip, expiresAt: now + lifetime })
      .execute();
    return { code, token, expires_in: lifetime / 1000 };
  }),
);

/** A device reaches its organization and all below it, and nobody can give it more than they may see themselves. */
async function requireMayPlace(work: Work, kind: DeviceKind, orgId: number) {
  const { tx, actor, scope } = work;
  await chosenRow(tx, 'org', orgId, 'orgId');
  const scopes = [scope];
  for (const permission of pairedGrantsOf(work, kind)) scopes.push(await scopeFor(tx, actor, permission));
  for (const id of withDescendants(await orgTree(tx), orgId)) for (const held of scopes) held.require({ orgId: id });
}

async function machineFor({ tx, scope }: Work, kind: DeviceKind, machineId: number | null | undefined) {
  if (kind !== 'terminal' || !machineId) return null;
  scope.require(await chosenRow(tx, 'machine', machineId, 'machineId'));
  return machineId;
}

async function addDevice(
  work: Work,
  device: { kind: DeviceKind; name: string; orgId: number; tokenHash: string; machineId?: number | null },
) {
  await requireMayPlace(work, device.kind, device.orgId);
  work.changed('device', device);
  const id = await insertRow(work.tx, 'device', { ...device, pairedAt: work.now, pairerName: work.actor.name });
  return id;
}

const codeOf = ({ pairingSecret }: Parsed<typeof pairedDevices.pair>) => asScanned(pairingSecret).replace(/[ -]/g, '');
const liveCode = (db: Db, code: string, now: number) =>
  db.selectFrom('pairingCode').selectAll().where('code', '=', code).where('expiresAt', '>', now);
const field = 'pairingSecret';

const pair = preparedWrite(
  pairedDevices.pair,
  // Wrong codes are counted like wrong passwords, and a refusal inside the write would roll that count back.
  async ({ services, actor, now, isRepeat }, input) => {
    if (await isRepeat()) return input;
    const refusal = await services.database.write(async (tx) =>
      // No sign-in name has capitals, so this one is nobody's.
      countAttempt(tx, `PAIRING ${actor.id}`, !!(await liveCode(tx, codeOf(input), now).executeTakeFirst()), now),
    );
    if (!refusal) return input;
    throw new Refusal(
      refusal.key === 'account.error.locked' ? 'device.error.locked' : 'device.error.wrongCode',
      refusal.params,
      { field },
    );
  },
  async (work, input) => {
    const { kind, name, orgId } = input;
    const used = await work.tx
      .deleteFrom('pairingCode')
      .where('code', '=', codeOf(input))
      .returningAll()
      .executeTakeFirst();
    if (!used) throw new Refusal('device.error.codeUsed', {}, { field });
    if (used.kind !== kind)
      throw new Refusal('device.error.otherKind', { kind: { key: deviceKinds.label(used.kind) } }, { field: 'kind' });
    const machineId = await machineFor(work, kind, input.machineId);
    return { id: await addDevice(work, { kind, name, orgId, machineId, tokenHash: used.tokenHash }) };
  },
);

const pairOwn = write(pairedDevices.pairOwn, async (work, { name, orgId, oldToken }) => {
  const old = work.tx
    .deleteFrom('device')
    .where('tokenHash', '=', digest(oldToken ?? ''))
    .where('kind', '=', 'screen');
  const replaced = await old.returning(['name', 'orgId']).executeTakeFirst();
  if (replaced) work.changed('device', replaced);
  const token = newToken();
  await addDevice(work, { kind: 'screen', name: replaced?.name ?? name, orgId, tokenHash: digest(token) });
  return { token };
});

const rows = listing(pairedDevices.list, {
  query: ({ db, scope }) =>
    db
      .selectFrom('device')
      .innerJoin('org', 'org.id', 'device.orgId')
      .leftJoin('machine', 'machine.id', 'device.machineId')
      .selectAll('device')
      .select((eb) => ['org.name as orgName', eb.fn.coalesce('machine.name', eb.val('')).as('machineName')])
      .where((eb) => scope.filter(eb.ref('device.orgId'))),
  order: ['id desc'],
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
  newCode,
  pair,
  pairOwn,
  ...badgeEndpoints,
  ...rows.endpoints(pairedDevices.export),
  open(deviceSession.self, async ({ services, client, settings }) => {
    const device = await findDevice(services, client.token, client.ip);
    if (!device) return null;
    const inUse = services.database.reader
      .selectFrom('machine')
      .select(['id', 'code', 'name'])
      .where('enabled', '=', 1);
    const machine = await inUse.where('id', '=', device.machineId ?? 0).executeTakeFirst();
    return { ...device, idleSeconds: idleSecondsAt(device.kind, settings), machine: machine ?? null };
  }),
  serveOptions(pairedDevices.machines, ({ db, scope }) =>
    db
      .selectFrom('machine')
      .select(['id as value', 'name as label', 'code as hint', 'initials as terms', 'enabled'])
      .where((eb) => scope.filter(eb.ref('orgId'))),
  ),
  write(pairedDevices.edit, async (work, { id, version, name, orgId, machineId: chosen }) => {
    const { kind, machineId: before } = await lockVisibleDevice(work, id);
    await requireMayPlace(work, kind, orgId);
    const machineId = chosen === before ? before : await machineFor(work, kind, chosen);
    await saveEdit(work.tx, 'device', { id, version }, { name, orgId, machineId });
    work.changed('device', { orgId });
  }),
  write(pairedDevices.revoke, async (work, { ids }) => {
    for (const id of [...new Set(ids)].sort((a, b) => a - b)) {
      await lockVisibleDevice(work, id);
      await work.tx.deleteFrom('device').where('id', '=', id).execute();
    }
  }),
];
