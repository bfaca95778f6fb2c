import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';

export const maxLogBytes = 1024 * 1024;

/** Newest first. */
export const logFiles = (folder: string) =>
  ['main.log', 'main.1.log', 'main.2.log', 'main.3.log', 'main.4.log'].map((name) => join(folder, name));

/** Moves each log one place down, over the oldest. */
export function rotateLogs(folder: string) {
  logFiles(folder).reduceRight((older, newer) => {
    if (existsSync(newer)) renameSync(newer, older);
    return newer;
  });
}
