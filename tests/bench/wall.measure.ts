import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { wall, type WallData } from '@shared/boards/wall';
import { standardScenes } from '@shared/boards/wall-scenes';
import { tools } from '@shared/crib/tools';
import { calls } from '@shared/production/calls';
import { pairedDevices } from '@shared/system/pairing';
import type { Client } from '../support/client';
import { chooseDenseWall } from '../support/dense-wall';
import { startFactory } from './factory';
import { percentile, report, timed } from './figures';
import { launch, profileWith, type AppWindow } from './window/launch';
import { startReplay } from './window/replay';

const takes = 40;
const warmUp = 1000;
const updates = 10_000;

const onHand = '[data-figure=onHand] dd';

/** The kiosk window, paired as the whole factory's wall. */
async function openWall(admin: Client, server: string) {
  const { token } = await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId: 1 });
  const window = launch(resolve('.'), profileWith({}), ['--kiosk', '--server', server]);
  await window.seen('.pairing-code');
  await window.run((_, value) => globalThis.desktop.writeSecret({ name: 'screen', value }), token);
  await window.reload();
  await window.seen(`${onHand}, .wall-scene`);
  return window;
}

const takeOne = (admin: Client, turn: number) => admin.call(tools.take, { slotId: 1 + turn * 7, quantity: 1 });

test('A take on the wall', async () => {
  const { admin, url } = await startFactory(1);
  await chooseDenseWall(admin);
  const window = await openWall(admin, url);
  const [delays, bare]: number[][] = [[], []];
  for (let turn = 0; turn < takes; turn += 1) {
    const before = await window.run((_, figure) => document.querySelector(figure).textContent, onHand);
    const changed = window.run(
      (wait, figure, text) => wait(() => document.querySelector(figure).textContent !== text),
      onHand,
      before,
    );
    await setTimeout(250);
    const started = Date.now();
    bare.push((await timed(() => takeOne(admin, turn))).time);
    delays.push((await changed) - started);
  }
  await window.quit();
  report(
    'Take to a changed figure on the wall, 95th percentile',
    percentile(delays, 0.95),
    250,
    'ms',
    `median ${percentile(delays, 0.5)} ms, slowest ${Math.max(...delays)} ms; the take alone ${Math.round(percentile(bare, 0.5))} ms`,
  );
});

test('A call on the wall', async () => {
  const { admin, url } = await startFactory(1);
  const { tiles } = (await admin.call(wall, {})).production;
  const window = await openWall(admin, url);
  const [delays, bare]: number[][] = [[], []];
  for (const { id: machineId, name } of tiles.slice(0, takes)) {
    const shown = window.run(
      (wait, machine) => wait(() => document.querySelector('.wall-calls .wall-machine')?.textContent === machine),
      name,
    );
    await setTimeout(250);
    const started = Date.now();
    const { result, time } = await timed(() => admin.call(calls.raise, { machineId, kind: 'tool' }));
    bare.push(time);
    delays.push((await shown) - started);
    await admin.call(calls.resolve, { id: result.id });
    await window.run((wait) => wait(() => !document.querySelector('.wall-calls')));
  }
  await window.quit();
  report(
    'Call to its band on the wall, 95th percentile',
    percentile(delays, 0.95),
    250,
    'ms',
    `median ${percentile(delays, 0.5)} ms, slowest ${Math.max(...delays)} ms; the call alone ${Math.round(percentile(bare, 0.5))} ms`,
  );
});

/** What the page still holds after a full collection: its scripts' objects, and its nodes and styles. */
async function memoryOf(window: AppWindow) {
  await setTimeout(500);
  for (let round = 0; round < 2; round += 1) await window.devTools('HeapProfiler.collectGarbage');
  const heap = await window.devTools<{ usedSize: number; embedderHeapUsedSize: number }>('Runtime.getHeapUsage');
  return { heap: heap.usedSize + heap.embedderHeapUsedSize, process: await window.processMemory() };
}

/** On the wall of scenes every update also changes the scene, and a call comes or goes with every fifth. */
test.for(['scenes', 'dense'] as const)("The wall's memory: %s", async (style) => {
  const { admin, url } = await startFactory(1);
  const boards: WallData[] = [];
  for (let turn = 0; turn < takes; turn += 1) {
    await takeOne(admin, turn);
    boards.push(await admin.call(wall, {}));
  }
  let played = 0;
  const replay = await startReplay(url, () => {
    const board = boards[(played += 1) % takes];
    // No figure and no movement comes twice, so whatever keeps old ones grows.
    const lap = Math.floor(played / takes) * takes;
    const call = { id: played, machineName: `M${played}`, kind: 'tool', status: 'waiting', answererName: '' } as const;
    return {
      ...board,
      display: { style, scenes: [standardScenes[played % standardScenes.length]] },
      calls: style === 'scenes' && played % 10 < 5 ? [{ ...call, minutes: 0 }] : [],
      production: { ...board.production, output: played },
      onHand: played,
      latest: board.latest.map((row) => ({ ...row, id: row.id + lap })),
    };
  });

  const window = await openWall(admin, replay.url);
  await replay.play(warmUp);
  const before = await memoryOf(window);
  await window.run(
    (_, figure) => {
      globalThis.drawn = 0;
      const changes = { characterData: true, childList: true, subtree: true, attributeFilter: ['data-scene'] };
      if (figure === '.wall-scene') changes.subtree = changes.childList = false;
      new MutationObserver(() => (globalThis.drawn += 1)).observe(document.querySelector(figure), changes);
    },
    style === 'dense' ? onHand : '.wall-scene',
  );
  const { time } = await timed(() => replay.play(updates));
  const after = await memoryOf(window);
  const drawn = await window.run((): number => globalThis.drawn);
  await window.quit();

  expect(drawn).toBeGreaterThan(updates * 0.9);
  const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
  for (const kind of ['heap', 'process'] as const)
    report(
      `Growth of the wall's ${kind}, 10,000 updates, ${style}`,
      (after[kind] / before[kind] - 1) * 100,
      10,
      '%',
      `${megabytes(before[kind])} to ${megabytes(after[kind])}; ${drawn} drawn in ${Math.round(time / 1000)} s`,
    );
});
