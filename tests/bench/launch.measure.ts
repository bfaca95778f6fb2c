import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'vitest';
import { scratchFolder } from '../support/databases';
import { factoryCopy } from './factory';
import { report } from './figures';
import { launch, profileWith } from './window/launch';

const rounds = 7;

/** An Electron app that is one window with one antd form. */
function buildBaseline() {
  const [source, folder] = [resolve('tests/bench/window/baseline'), scratchFolder()];
  // In a process of its own, since under vitest's NODE_ENV it would get React's slow development build.
  execFileSync(
    process.execPath,
    ['node_modules/vite/bin/vite.js', 'build', source, '--base', './', '--outDir', folder, '--logLevel', 'error'],
    { env: { ...process.env, NODE_ENV: 'production' } },
  );
  copyFileSync(join(source, 'main.mjs'), join(folder, 'main.mjs'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'baseline', main: 'main.mjs' }));
  return folder;
}

async function timeLaunch(folder: string, profile: string, usable: string) {
  const window = launch(folder, profile);
  const times = await Promise.all([window.seen(usable), window.shownAt()]);
  const busy = await window.processorTimes();
  await window.quit();
  return { time: Math.max(...times) - window.launchedAt, busy: busy.map((one) => one.join(' ')).join(', ') };
}

test('Launch', async () => {
  const [baseline, baselineProfile] = [buildBaseline(), scratchFolder()];
  const profile = profileWith({ connection: { kind: 'factory' }, dataFolder: await factoryCopy(1) });
  const [ours, bare]: Awaited<ReturnType<typeof timeLaunch>>[][] = [[], []];
  for (let round = 0; round <= rounds; round += 1) {
    bare.push(await timeLaunch(baseline, baselineProfile, '[type=submit]'));
    // The picture comes from the server, and nobody can sign in without it.
    ours.push(await timeLaunch(resolve('.'), profile, '.captcha img'));
  }
  const [first, bareFirst] = [ours.shift(), bare.shift()];
  const [usual, bareUsual] = [ours, bare].map((all) => all.toSorted((a, b) => a.time - b.time)[rounds >> 1]);
  report(
    'Launch to the sign-in page, against one antd form',
    usual.time / bareUsual.time,
    1.5,
    'times',
    `${usual.time} ms and ${bareUsual.time} ms; in a new profile ${first.time} ms and ${bareFirst.time} ms`,
  );
  console.log(`  Processor time in ms. Ours: ${usual.busy}. One form: ${bareUsual.busy}`);
});
