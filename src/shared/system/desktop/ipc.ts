import * as z from 'zod';
import { password, text } from '../../core/api/values';
import { tlsParts } from '../../core/certificates';
import { languages } from '../../core/i18n/languages';
import type { Message } from '../../core/i18n/messages';
import type { AccessToReview } from '../backups';
import { preferences, type Preferences } from '../preferences';
import { administratorForm, userName } from '../session';
import { lockedRoles, sharingForm, startups, zoomSteps, type LockedRole, type ThisPc } from './this-pc';

/** Which server the app talks to. The first two run inside the app, on a file in the data folder. */
export const connection = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('demo') }),
  z.object({ kind: z.literal('factory') }),
  z.object({ kind: z.literal('remote'), url: z.string().max(500) }),
]);
export type Connection = z.output<typeof connection>;

/** Where a secret went: the system key store, a file that the system encrypts, or nowhere lasting. */
export type SecretPlace = 'keyStore' | 'encryptedFile' | 'memory';

export interface DesktopState {
  window: 'console' | LockedRole;
  connection: Connection | null;
  dataFolder: string;
  /** Why the chosen server is not running. */
  failure: Message | null;
  /** The chosen factory is empty and waits for its first administrator. */
  needsAdministrator: boolean;
  /** Other computers use this one as their server. */
  shared: boolean;
  /** Something that happened at start which the user should hear of once. */
  notice: Message | null;
}

/** An expected failure is a value, with the message to show. */
export type Outcome<Value = null> = { ok: true; value: Value } | { ok: false; failure: Message };

export type SaveResult =
  | { status: 'saved'; id: number; name: string }
  | { status: 'cancelled' }
  | { status: 'failed'; failure: Message };

export const recoveryForm = z.object({ code: text(20), userName, password });
export type RecoveryForm = z.output<typeof recoveryForm>;

/** The failed starts that a backup mends. */
export const isLostDatabase = (failure: Message | null) =>
  failure?.key === 'desktop.error.databaseDamaged' ||
  failure?.key === 'desktop.error.databaseMissing' ||
  failure?.key === 'desktop.error.noFactory';

/** The failures that a person can overrule with `trustServer`. */
export const isTrustQuestion = (failure: Message | null) => !!failure?.key.startsWith('network.trust.');

export interface Found {
  kind: 'toolcrib' | 'compatible';
  version: string;
  /** With the scheme that the server really speaks. */
  address: string;
}

export interface BackupName {
  name: string;
  at: number;
}

export interface Restored {
  /** Where the database that was replaced now is. Null if there was none. */
  kept: string | null;
  /** How many bookings were made since the backup. Null if the replaced file could not say. */
  lost: number | null;
  /** Null where today's access was kept. */
  review: AccessToReview | null;
}

/** `screen` and `counter` are the tokens that this PC holds as a paired device. */
export const secretName = z.enum(['token', 'remembered', 'screen', 'counter']);
export type SecretName = z.output<typeof secretName>;

const lockedRole = z.enum(lockedRoles);

const call =
  <Output>() =>
  <Input extends z.ZodType>(input: Input) =>
    ({ input }) as { input: Input; output: Output };

/** Everything that a window may ask of the main process. No input is a path. */
export const ipc = {
  /** Waits for the embedded server to start, unless asked `atOnce`, when it takes the start to have gone well. */
  getState: call<DesktopState>()(z.union([z.void(), z.literal('atOnce')])),
  /** Opens the folder dialog. The choice takes effect with the next `connect`. */
  chooseDataFolder: call<string | null>()(z.void()),
  connect: call<Outcome<{ needsAdministrator: boolean }>>()(connection),
  testServer: call<Outcome<Found>>()(z.string().max(500)),
  /** Answers yes to the question about a certificate that the latest `getState`, `testServer` or `connect` failed with. */
  trustServer: call<void>()(z.void()),
  createAdministrator: call<Outcome<string>>()(administratorForm),
  /** A new factory's backup folder, or empty. Refused once the factory has an administrator. */
  secondPlace: call<Outcome<string>>()(z.enum(['find', 'choose'])),
  /** Leaves a one-time code in the data folder, and answers with that file's path. */
  beginRecovery: call<Outcome<string>>()(z.enum(languages)),
  /** Resets an administrator's password, given the code. */
  finishRecovery: call<Outcome>()(recoveryForm),
  readSecret: call<string | null>()(secretName),
  writeSecret: call<SecretPlace>()(z.object({ name: secretName, value: z.string().min(1).max(2400).nullable() })),
  readPreferences: call<Preferences>()(z.void()),
  savePreferences: call<void>()(preferences),
  saveFile: call<SaveResult>()(z.object({ suggestedName: z.string().max(200), bytes: z.instanceof(Uint8Array) })),
  revealSavedFile: call<Outcome>()(z.object({ id: z.int(), how: z.enum(['open', 'showInFolder']) })),
  setFullscreen: call<void>()(z.boolean()),
  openKiosk: call<void>()(z.void()),
  openCounter: call<void>()(z.void()),
  closeLocked: call<void>()(lockedRole),
  getThisPc: call<ThisPc>()(z.void()),
  /** A null id leaves the choice to the app. */
  chooseMonitor: call<void>()(z.object({ role: lockedRole, id: z.number().nullable() })),
  setStartup: call<Outcome>()(z.enum(startups)),
  setZoom: call<void>()(z.literal(zoomSteps)),
  /** Opens the file dialog. The choice takes effect with the next `saveSharing`. */
  chooseTlsFile: call<void>()(z.enum(tlsParts)),
  saveSharing: call<Outcome>()(sharingForm),
  saveDiagnostics: call<SaveResult>()(z.void()),
  /** Opens the folder dialog, and answers with the folder's path. */
  chooseFolder: call<string | null>()(z.void()),
  /** The newest sound backup of a database that cannot be opened. */
  lastGoodBackup: call<BackupName | null>()(z.void()),
  /** Takes a listed backup's name, or null to choose a file. After a success every window reloads. */
  restoreBackup: call<Outcome<Restored> | 'cancelled'>()(z.string().max(255).nullable()),
  /** Shows a native notification, if the system has them. A click comes back as `notificationClicked`, with this id. */
  notify: call<boolean>()(z.object({ id: z.int(), title: z.string().max(200), body: z.string().max(1000) })),
};

type Ipc = typeof ipc;
export type IpcChannel = keyof Ipc;
export type IpcInput<C extends IpcChannel> = z.output<Ipc[C]['input']>;
export type IpcOutput<C extends IpcChannel> = Ipc[C]['output'];

/** What the main process tells a window. */
export interface DesktopEvents {
  /** Another window signed in or out. */
  token: string | null;
  preferences: Preferences;
  fullscreen: boolean;
  notificationClicked: number;
  /** The system took the notification with this id, and then could not show it. */
  notificationFailed: number;
  /** How far a long check of the database is, in percent. Null once it is over. */
  checking: number | null;
  /** The native menu asks for the "This PC" settings. */
  showThisPc: null;
}

export type DesktopApi = { [C in IpcChannel]: (input: IpcInput<C>) => Promise<IpcOutput<C>> } & {
  on<Name extends keyof DesktopEvents>(name: Name, listener: (value: DesktopEvents[Name]) => void): () => void;
};
