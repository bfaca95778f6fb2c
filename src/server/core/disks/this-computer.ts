// Asks the system for its volumes. Where it will not say, there are none.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, realpathSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { minute } from '@shared/core/time';
import { linuxVolumes, unfitForData, windowsQuery, windowsVolumes, isWithin, type Volume } from './volumes';

/** Through partitions, and through what LVM, RAID and encryption are built on. */
function disksUnder(name: string): string[] {
  const device = realpathSync(join('/sys/class/block', name));
  if (existsSync(join(device, 'partition'))) return disksUnder(basename(dirname(device)));
  const under = readdirSync(join(device, 'slaves'));
  return under.length > 0 ? under.flatMap(disksUnder) : [name];
}

function disksOf(device: string) {
  try {
    return disksUnder(basename(realpathSync(device)));
  } catch {
    // A container sees the names of devices, and not the devices.
    return [basename(device).replace(/(?<=\d)p\d+$|(?<=^(sd|vd|xvd)[a-z]+)\d+$/, '')];
  }
}

/** Quick, and none on Windows. */
const mountedVolumes = () =>
  existsSync('/proc/self/mounts') ? linuxVolumes(readFileSync('/proc/self/mounts', 'utf8'), disksOf) : [];

async function askWindows() {
  const shell = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', windowsQuery.replaceAll('\n', ' ')];
  return windowsVolumes((await promisify(execFile)(shell, args, { timeout: 10_000, windowsHide: true })).stdout);
}

let asked: { volumes: Promise<Volume[]>; until: number } | undefined;

export const thisComputer = {
  /** PowerShell takes a second to start, so its answer is kept for a minute. */
  async volumes(): Promise<Volume[]> {
    if (process.platform !== 'win32') return mountedVolumes();
    if (!asked || asked.until < performance.now())
      asked = { volumes: askWindows().catch(() => []), until: performance.now() + minute };
    return asked.volumes;
  },
};

/** With links followed, as far as the folder exists. On Windows a mapped drive becomes its share. */
export async function realFolder(folder: string): Promise<string> {
  const parent = dirname(folder);
  return realpath(folder).catch(async () =>
    parent === folder ? folder : join(await realFolder(parent), basename(folder)),
  );
}

export const whyUnfitForData = async (folder: string) =>
  unfitForData(await realFolder(folder), mountedVolumes(), process.env);

/** The installer empties the program's folder at an upgrade, so nothing of the factory's may be kept in it. */
export const isInProgramFolder = (folder: string, code = import.meta.dirname, program = process.execPath) =>
  code.includes('app.asar') && isWithin(folder, dirname(program));
