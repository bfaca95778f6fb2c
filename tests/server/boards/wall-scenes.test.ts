import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { saveWallLayout, wall, wallTools } from '@shared/boards/wall';
import { standardScenes } from '@shared/boards/wall-scenes';
import { calls } from '@shared/production/calls';
import { jobRuns } from '@shared/production/job-runs';
import { pairedDevices } from '@shared/system/pairing';
import { unpackFactory } from '../../fixtures/stored';
import { clientOver } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { listenTo } from '../../support/events';
import { startShop } from '../../support/shop';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';
import { copiedToPostgres } from '../faults/stored-factory';

test('a workshop that saved a layout with the release keeps its dense wall, and the others get scenes', async () => {
  const stored = unpackFactory('factory-v012.sqlite.br');
  const [company, plant, workshop] = [1, 2, 3];
  const layout = { figures: ['yield', 'onHand'], panels: ['low', 'machines'] };
  const database = new DatabaseSync(stored.file);
  database
    .prepare('insert into wallLayout (orgId, version, layout) values (?, 1, ?)')
    .run(plant, JSON.stringify(layout));
  database.close();
  const location = onPostgres() ? await copiedToPostgres(stored.file) : stored;
  const { admin } = await startShop({ location, adminName: 'reader' });
  const wallOf = (orgId: number) => admin.call(wall, { orgId });
  const save = (more: object) => admin.attempt(saveWallLayout, { orgId: plant, ...layout, ...more });

  expect(await wallOf(plant)).toMatchObject({ layout: { ...layout, version: 1 }, display: { style: 'dense' } });
  expect(await wallOf(workshop)).toMatchObject({ layout, display: { style: 'dense' } });
  expect((await wallOf(company)).display).toEqual({ style: 'scenes', scenes: standardScenes });

  const scenes = [{ name: 'tools', seconds: 45 }];
  await save({ style: 'scenes', scenes });
  expect(await wallOf(workshop)).toMatchObject({ layout, display: { style: 'scenes', scenes } });
  // A program that knows only figures and panels gets what it asked for.
  await save({});
  expect((await wallOf(plant)).display).toEqual({ style: 'dense', scenes });

  expect((await save({ scenes: [] })).fields).toEqual({ scenes: 'Choose at least one scene' });
  expect((await save({ scenes: [...scenes, ...scenes] })).fields).toEqual({ scenes: 'Choose each one only once' });
  expect(await save({ scenes: [{ name: 'tools', seconds: 0 }] })).toMatchObject({ code: 400 });
});

test("a workshop's screen shows its own machines' states, calls and tools, and nobody's notes", async () => {
  const { admin, given, db, send, job, stocked, take, shift } = await startLifeShop();
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const screenOf = async (orgId: number) =>
    clientOver(send, (await admin.call(pairedDevices.pairOwn, { name: `TV ${orgId}`, orgId })).token);
  const [ours, theirs] = [await screenOf(milling), await screenOf(turning)];
  expect(await ours.call(wallTools, {})).toMatchObject({ hasToolLists: false, shortCount: 0, dueCount: 0 });

  const { planId, partId, machineId } = await job({ quantity: 400 });
  await db.updateTable('machine').set({ orgId: milling, name: 'VMC 1' }).where('id', '=', machineId).execute();
  expect((await ours.call(wall, {})).production.tiles).toMatchObject([{ name: 'VMC 1', state: 'planned' }]);
  await admin.call(jobRuns.start, { planId });
  expect((await ours.call(wall, {})).production.tiles).toMatchObject([{ state: 'running', detail: 'Part 1' }]);

  const next = await listenTo(ours);
  const { id } = await admin.call(calls.raise, { machineId, kind: 'tool', note: 'Not for visitors' });
  expect(await next()).toContain('call');
  expect((await ours.call(wall, {})).calls).toEqual([
    { id, machineName: 'VMC 1', kind: 'tool', status: 'waiting', answererName: '', minutes: 0 },
  ]);
  expect(await theirs.call(wall, {})).toMatchObject({ calls: [], production: { tiles: [] } });
  await admin.call(calls.resolve, { id });
  expect((await ours.call(wall, {})).calls).toEqual([]);

  // The only drill has 10 of its 100 pieces left, and the other 300 take three more.
  const drill = await stocked(1, { kind: 'returnable' });
  await listTools({ admin }, partId, [{ productId: drill, piecesPerEdge: 100 }]);
  await take(0, 7.9, drill, 1);
  await shift({ planId }, 0, 90);
  expect(await ours.call(wallTools, {})).toMatchObject({
    shortCount: 1,
    short: [{ productId: drill, short: 3, neededFor: 'VMC 1' }],
    dueCount: 1,
    due: [{ machineName: 'VMC 1', station: 'T1', piecesLeft: 10 }],
  });
  expect(await theirs.call(wallTools, {})).toEqual({
    hasToolLists: true,
    shortCount: 0,
    short: [],
    dueCount: 0,
    due: [],
  });
  expect(await ours.attempt(wallTools, { orgId: turning })).toMatchObject({ code: 403 });
});
