import { renameSync } from 'node:fs';
import { join } from 'node:path';
import Store from 'electron-store';
import * as z from 'zod';
import { retryWhileHeldSync } from '@shared/core/held-files.mjs';
import type { Message } from '@shared/core/i18n/messages';
import { connection } from '@shared/system/desktop/ipc';
import { sharingForm, startups, zoomSteps } from '@shared/system/desktop/this-pc';
import { readPreferences } from '@shared/system/preferences';

/** Raised when a later release has to convert the file. */
const formatVersion = 1;

const bounds = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const monitor = z
  .object({ id: z.number(), label: z.string(), bounds, neighbours: z.array(z.string()) })
  .nullable()
  .catch(null);
const path = z.string().nullable();

const stored = z.object({
  version: z.int().max(formatVersion).default(formatVersion),
  connection: connection.nullable().default(null),
  /** Null is the folder inside the profile. */
  dataFolder: z.string().nullable().default(null),
  exportFolder: z.string().nullable().default(null),
  place: z.object({ bounds, maximized: z.boolean() }).nullable().catch(null),
  zoom: z.literal(zoomSteps).catch(100),
  monitors: z.object({ kiosk: monitor, counter: monitor }).catch({ kiosk: null, counter: null }),
  startup: z.enum(startups).catch('nothing'),
  sharing: sharingForm
    .extend({ certificate: path, key: path })
    .catch({ on: false, port: 8080, tls: false, plainWall: false, certificate: null, key: null }),
  /** The servers' authorities that the user has accepted, in PEM, by host and port. */
  pins: z.record(z.string(), z.string()).default({}),
  preferences: z.unknown().optional().transform(readPreferences),
});
type Stored = z.output<typeof stored>;

export interface Settings {
  get<Key extends keyof Stored>(key: Key): Stored[Key];
  set(changes: Partial<Stored>): void;
  /** Set if the file could not be read at start. */
  notice: Message | null;
}

/** The profile's settings.json. It never holds a secret. One that cannot be read is set aside, and the app starts afresh. */
export function openSettings(profileFolder: string): Settings {
  const load = () => {
    const store = new Store<Record<string, unknown>>({
      cwd: profileFolder,
      name: 'settings',
      clearInvalidConfig: false,
    });
    return { store, values: stored.parse(store.store) };
  };

  let notice: Message | null = null;
  let loaded: ReturnType<typeof load>;
  try {
    loaded = load();
  } catch {
    const file = join(profileFolder, `settings.unreadable-${Date.now()}.json`);
    retryWhileHeldSync(() => renameSync(join(profileFolder, 'settings.json'), file));
    notice = { key: 'desktop.settingsSetAside', params: { file } };
    loaded = load();
  }

  const { store, values } = loaded;
  return { get: (key) => values[key], set: (changes) => store.set(Object.assign(values, changes)), notice };
}
