import * as z from 'zod';
import { password, text, userName } from '../api/values';
import { languages } from '../i18n/languages';
import type { Message } from '../i18n/messages';
import { preferences, type Preferences } from '../preferences';
import { administratorForm } from '../system/session';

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
  window: 'console' | 'kiosk';
  connection: Connection | null;
  dataFolder: string;
  /** Why the chosen server is not running. */
  failure: Message | null;
  /** The chosen factory is empty and waits for its first administrator. */
  needsAdministrator: boolean;
  /** Something that happened at start which the user should hear of once. */
  notice: Message | null;
}

/** An expected failure is a value, with the message to show. */
export type Outcome<Value = null> = { ok: true; value: Value } | { ok: false; failure: Message };

export type SaveResult =
  { status: 'saved'; id: number; name: string } | { status: 'cancelled' } | { status: 'failed'; failure: Message };

export const recoveryForm = z.object({ code: text(20), userName, password });
export type RecoveryForm = z.output<typeof recoveryForm>;

const secretName = z.enum(['token', 'remembered', 'screen', 'counter']);

const call =
  <Output>() =>
  <Input extends z.ZodType>(input: Input) =>
    ({ input }) as { input: Input; output: Output };

/** Everything that a window may ask of the main process. No input is a path. */
export const ipc = {
  getState: call<DesktopState>()(z.void()),
  /** Opens the folder dialog. The choice takes effect with the next `connect`. */
  chooseDataFolder: call<string | null>()(z.void()),
  connect: call<Outcome<{ needsAdministrator: boolean }>>()(connection),
  testServer: call<Outcome<{ kind: 'toolcrib' | 'compatible'; version: string }>>()(z.string().max(500)),
  createAdministrator: call<Outcome>()(administratorForm),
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
}

export type DesktopApi = { [C in IpcChannel]: (input: IpcInput<C>) => Promise<IpcOutput<C>> } & {
  on<Name extends keyof DesktopEvents>(name: Name, listener: (value: DesktopEvents[Name]) => void): () => void;
};
