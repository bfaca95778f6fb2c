import { expect, test } from 'vitest';
import { slots } from '@shared/stock/slots';
import { loading } from '@shared/stock/loading';
import { roles } from '@shared/system/roles';
import { users } from '@shared/system/users';
import type { Client } from '../../support/client';
import { listenTo } from '../../support/events';
import { startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

// The viewer works in milling, which is below the plant and above the night shift. Turning is beside it.
const places = ['plant', 'milling', 'night', 'turning', 'own'] as const;
type Place = (typeof places)[number];

const scopes = [
  { dataScope: '1', name: 'all data', reaches: places },
  { dataScope: '2', name: 'chosen organizations', reaches: ['plant', 'turning'] },
  { dataScope: '3', name: 'own organization', reaches: ['milling'] },
  { dataScope: '4', name: 'own organization and below', reaches: ['milling', 'night'] },
  { dataScope: '5', name: 'own data', reaches: ['own'] },
] as const;

async function plantWith(permissions: string[]) {
  const shop = await startShop();
  const plant = await shop.given.org('Plant');
  const [milling, turning] = [await shop.given.org('Milling', plant), await shop.given.org('Turning', plant)];
  const orgs = { plant, milling, turning, night: await shop.given.org('Night shift', milling) };
  return { shop, orgs, viewer: await shop.given.user({ permissions, orgId: milling, userName: 'own' }) };
}

interface Subject {
  topic: string;
  /** The names of the rows that the viewer is shown. */
  list: () => Promise<unknown[]>;
  exported: () => Promise<unknown[]>;
  read: (place: Place) => Promise<{ code: number }>;
  write: (client: Client, place: Place) => Promise<{ code: number }>;
}

async function where(holds: (place: Place) => Promise<boolean>) {
  const found: Place[] = [];
  for (const place of places) if (await holds(place)) found.push(place);
  return found;
}

const among = (names: readonly unknown[]) => places.filter((place) => names.includes(place));

async function succeeds(reply: Promise<{ code: number }>) {
  const { code } = await reply;
  expect([200, 403, 404]).toContain(code);
  return code === 200;
}

/** The places that the viewer reaches in each of the five ways. `due` are the places whose event is waited for. */
async function reach(shop: Shop, viewer: Client, subject: Subject, due: readonly Place[]) {
  const next = await listenTo(viewer);
  async function isPushed(place: Place) {
    expect(await subject.write(shop.admin, place)).toMatchObject({ code: 200 });
    // Everyone is told of a brand, so this marks the end of what there is to hear.
    await shop.act(async ({ changed }) => changed('brand'));
    const heard: string[] = [];
    while (!heard.includes('brand') || (due.includes(place) && !heard.includes(subject.topic)))
      heard.push(...((await next()) ?? expect.unreachable()));
    return heard.includes(subject.topic);
  }
  return {
    events: await where(isPushed),
    list: among(await subject.list()),
    export: among(await subject.exported()),
    read: await where((place) => succeeds(subject.read(place))),
    write: await where((place) => succeeds(subject.write(viewer, place))),
  };
}

test('each data scope bounds the users who are listed, read, changed, exported and pushed', async () => {
  const { shop, orgs, viewer } = await plantWith(
    ['list', 'query', 'edit', 'export'].map((action) => `system:user:${action}`),
  );
  const ids = { own: viewer.id } as Record<Place, number>;
  for (const [userName, orgId] of Object.entries(orgs)) ids[userName] = (await shop.given.user({ userName, orgId })).id;
  const subject: Subject = {
    topic: 'user',
    list: async () => (await viewer.call(users.list, {})).rows.map(({ userName }) => userName),
    exported: async () => readSheet(await viewer.download(users.export)).rows.map((row) => row['Login ID']),
    read: (place) => viewer.attempt(users.get, { id: ids[place] }),
    write: (client, place) =>
      client.attempt(users.edit, {
        userId: ids[place],
        userName: place,
        nickName: crypto.randomUUID().slice(0, 8),
        deptId: orgs[place === 'own' ? 'milling' : place],
      }),
  };

  for (const { dataScope, name, reaches } of scopes) {
    await shop.admin.call(roles.changeScope, { roleId: viewer.roleId, dataScope, deptIds: [orgs.plant, orgs.turning] });
    // The viewer is one of milling's people, and always hears of a change to their own account.
    const rows = among([...reaches, among(reaches).includes('milling') && 'own']);
    const events = among([...rows, 'own']);
    expect
      .soft(await reach(shop, viewer, subject, events), name)
      .toEqual({ list: rows, export: rows, read: rows, write: rows, events });
  }
}, 120_000);

test('each data scope bounds the stock that is listed, read, changed, exported and pushed', async () => {
  const { shop, orgs, viewer } = await plantWith(['cutter:slot:list', 'cutter:slot:export', 'cutter:tool:load']);
  const personal = { cabinet: { name: 'own', usage: 'personal', orgId: await shop.given.org('Stores') } };
  const ids = {
    own: (await shop.given.stockedSlot({ ...personal, onHand: 1, binding: { occupantId: viewer.id } })).slotId,
  } as Record<Place, number>;
  for (const [name, orgId] of Object.entries(orgs))
    ids[name] = (await shop.given.stockedSlot({ onHand: 1, cabinet: { name, orgId } })).slotId;
  const subject: Subject = {
    topic: 'stock',
    list: async () => (await viewer.call(slots.list, {})).rows.map(({ cabinetName }) => cabinetName),
    exported: async () => readSheet(await viewer.download(slots.export)).rows.map((row) => row.Cabinet),
    read: (place) => viewer.attempt(slots.contents, { id: ids[place] }),
    write: (client, place) => client.attempt(loading.load, { slotId: ids[place], quantity: 1 }),
  };

  for (const { dataScope, name, reaches } of scopes) {
    await shop.admin.call(roles.changeScope, { roleId: viewer.roleId, dataScope, deptIds: [orgs.plant, orgs.turning] });
    const rows = among(reaches);
    // Anyone may look into the cabinets that serve them: their own slot, their organization's, and those above.
    const serving = among([...rows, 'own', 'milling', 'plant']);
    expect
      .soft(await reach(shop, viewer, subject, serving), name)
      .toEqual({ list: rows, export: rows, write: rows, read: serving, events: serving });
  }
}, 120_000);
