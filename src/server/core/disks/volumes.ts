// Decisions about where a folder lies, from what the system says of its volumes. Nothing here touches a disk.
import { posix, win32 } from 'node:path';
import * as z from 'zod';

export interface Volume {
  /** Such as `D:\` or `/mnt/backup`. */
  root: string;
  /** `system` is a disk that Linux mounts elsewhere than where people keep data. */
  kind: 'fixed' | 'system' | 'removable' | 'network' | 'other';
  /** The physical disks that it lies on. C: and D: are often parts of one. Empty if unknown. */
  disks: string[];
}

/** Prints what `windowsVolumes` reads. These classes need no administrator. */
export const windowsQuery = `ConvertTo-Json -Compress -InputObject @(Get-CimInstance Win32_LogicalDisk | ForEach-Object {
  $parts = @(); if ($_.DriveType -in 2, 3) { $parts = @(Get-CimAssociatedInstance -InputObject $_ -ResultClassName Win32_DiskPartition) }
  @{ letter = $_.DeviceID; type = $_.DriveType; disks = @($parts | ForEach-Object { $_.DiskIndex }) } })`;

const driveTypes: Record<number, Volume['kind']> = { 2: 'removable', 3: 'fixed', 4: 'network' };
const drives = z.array(z.object({ letter: z.string(), type: z.number(), disks: z.array(z.number()) }));

export const windowsVolumes = (json: string): Volume[] =>
  drives.parse(JSON.parse(json)).map(({ letter, type, disks }) => ({
    root: `${letter}\\`,
    kind: driveTypes[type] ?? 'other',
    disks: disks.map(String),
  }));

const networkSystems = /^(nfs4?|cifs|smb3|smbfs|davfs|ceph|fuse\.(sshfs|rclone|glusterfs|s3fs|gvfsd-fuse))$/;

/** From `/proc/self/mounts`. `disksOf` gives the disks under a device. */
export function linuxVolumes(mounts: string, disksOf: (device: string) => string[]): Volume[] {
  return mounts
    .trim()
    .split('\n')
    .map((line) => {
      const [source = '', point = '', system = ''] = line.split(' ');
      const root = point.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
      if (networkSystems.test(system)) return { root, kind: 'network', disks: [] };
      const kind = /^\/(mnt|srv|data|backups?)\b/.test(root) ? 'fixed' : 'system';
      if (system === 'zfs') return { root, kind, disks: source.split('/', 1) };
      if (!source.startsWith('/dev/')) return { root, kind: 'other', disks: [] };
      return { root, kind: /^(\/run)?\/media\//.test(root) ? 'removable' : kind, disks: disksOf(source) };
    });
}

export function isWithin(folder: string, root: string) {
  const path = root.startsWith('/') ? posix : win32;
  const way = path.relative(root, folder);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** `\\server\share`, also in its long form. `\\?\C:\` is local. */
const isShare = (folder: string) => /^\\\\(?![?.]\\)|^\\\\\?\\UNC\\/i.test(folder);

/** The innermost, and of those mounted on one folder the last. */
function volumeOf(folder: string, volumes: readonly Volume[]): Volume | undefined {
  if (isShare(folder)) return { root: folder, kind: 'network', disks: [] };
  const around = volumes.filter(({ root }) => isWithin(folder, root));
  return around.sort((a, b) => a.root.length - b.root.length).at(-1);
}

/** Whether `folder` would outlive the disk of `data`. Undefined if the system says nothing of it. */
export function isOffDisk(folder: string, data: string, volumes: readonly Volume[]) {
  const [there, here] = [volumeOf(folder, volumes), volumeOf(data, volumes)];
  if (!there) return undefined;
  if (there.root === here?.root || there.kind === 'other') return false;
  return (
    there.kind === 'network' || (there.disks.length > 0 && !there.disks.some((disk) => here?.disks.includes(disk)))
  );
}

/** Where backups may go unasked. A stick may be someone's own. */
export const otherDisks = (data: string, volumes: readonly Volume[]) =>
  volumes
    .filter(({ kind }) => kind === 'fixed')
    .map(({ root }) => root)
    .filter((root) => isOffDisk(root, data, volumes));

const syncedNames =
  /^(OneDrive( - .+)?|Dropbox( \(.+\))?|Google Drive|My Drive|我的云端硬盘|我的雲端硬碟|iCloud ?Drive|Nutstore( Files)?|(我的)?坚果云|BaiduSyncdisk|WPS Cloud Files|WPSDrive|Nextcloud|SynologyDrive)$/i;

/** Why a database cannot live in a folder, given with its links and mapped drives resolved. */
export function unfitForData(folder: string, volumes: readonly Volume[], env: NodeJS.ProcessEnv) {
  if (volumeOf(folder, volumes)?.kind === 'network') return 'network';
  const oneDrives = [env.OneDrive, env.OneDriveCommercial, env.OneDriveConsumer];
  const isSynced =
    oneDrives.some((root) => root && isWithin(folder, root)) ||
    folder.split(/[\\/]/).some((name) => syncedNames.test(name));
  return isSynced ? 'synced' : undefined;
}
