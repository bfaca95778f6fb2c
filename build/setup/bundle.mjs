import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot, mustRun, packageBin, say, unlessStamped } from './shell.mjs';

const sources = [
  'src',
  'electron',
  'locales',
  'resources',
  'electron.vite.config.ts',
  'build/older-browsers.ts',
  'build/terminal.ts',
  'package-lock.json',
];

/**
 * @param {string} path
 * @returns {string[]}
 */
function describe(path) {
  const stats = statSync(path);
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(path).flatMap((name) => describe(join(path, name)));
}

export function ensureBundle() {
  const listing = sources.flatMap((name) => describe(inRoot(name))).join('\n');
  // The stamp is inside the output that `npm run dev` empties, so a development build never passes for this one.
  unlessStamped(inRoot('out/main/.stamp'), createHash('sha256').update(listing).digest('hex'), () => {
    say('building');
    mustRun('The build failed.', process.execPath, [packageBin('electron-vite'), 'build', '--logLevel', 'error']);
  });
}
