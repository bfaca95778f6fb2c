// The messages between the main process and the server that it hosts.
import type { TlsFiles } from '../../core/certificates';
import type { Language } from '../../core/i18n/languages';
import type { Message } from '../../core/i18n/messages';
import type { Permission } from '../../core/permissions';
import type { BackupName, IpcInput, Outcome, RecoveryForm, Restored } from './ipc';

export interface HostedData {
  dataFolder: string;
  demo: boolean;
}

/** What the main process may ask. These have no route, so nothing on the network can ask them. */
interface HostCalls {
  /** Answers with the token of their first session. */
  createAdministrator: { input: IpcInput<'createAdministrator'> & { userAgent: string }; output: string };
  /** Sets a new factory's backup folder or, given null, looks for one. */
  secondPlace: { input: string | null; output: string };
  beginRecovery: { input: Language; output: string };
  finishRecovery: { input: RecoveryForm; output: null };
  /** Refuses unless the token's user holds the permission. */
  authorize: { input: { token: string; permission: Permission }; output: null };
  /** The sign-in name of a token's user. */
  userOf: { input: string; output: string };
  /** Listens on the network as well or, given null, no longer. A failure changes nothing. */
  share: { input: { port: number; tls?: TlsFiles; plainWall: boolean } | null; output: { fingerprint: string | null } };
  /** The address of the latest other computer to connect since sharing began. */
  lastVisitor: { input: null; output: string | null };
  // These two go to a process that has not been told to start, and so holds no database open.
  lastGoodBackup: { input: HostedData; output: BackupName | null };
  restore: { input: HostedData & { backup: { name: string } | { path: string }; actorName: string }; output: Restored };
}

export type HostCall = keyof HostCalls;
export type HostInput<C extends HostCall> = HostCalls[C]['input'];
export type HostOutcome<C extends HostCall> = Outcome<HostCalls[C]['output']>;
export type HostRequest = { [C in HostCall]: { call: C; input: HostInput<C> } }[HostCall];

export type ToEmbedded =
  | ({ type: 'start'; mayCreate: boolean; still: boolean } & HostedData)
  | { type: 'request'; id: number; request: HostRequest }
  | { type: 'workerEnded'; id: number }
  | { type: 'proxyFound'; id: number; answer: string }
  | { type: 'stop' };

export type FromEmbedded =
  | { type: 'ready'; url: string; needsAdministrator: boolean }
  | { type: 'failed'; failure: Message }
  | { type: 'checking'; percent: number | null }
  | { type: 'findProxy'; id: number; url: string }
  | { type: 'done'; id: number; outcome: Outcome<unknown> }
  // A utility process cannot start another, so the main process does it.
  | { type: 'startWorker'; id: number; folder: string }
  | { type: 'stopWorker'; id: number };
