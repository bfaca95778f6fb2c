// The messages between the main process and the server that it hosts.
import type { Message } from '../i18n/messages';
import type { IpcInput, Outcome } from './ipc';

/** The windows' calls that the main process passes on. They have no route, so nothing on the network can make them. */
export type HostCall = 'createAdministrator' | 'beginRecovery' | 'finishRecovery';
export type HostRequest = { [C in HostCall]: { call: C; input: IpcInput<C> } }[HostCall];

export type ToEmbedded =
  | { type: 'start'; dataFolder: string; demo: boolean; mayCreate: boolean }
  | { type: 'request'; id: number; request: HostRequest }
  | { type: 'workerEnded'; id: number }
  | { type: 'stop' };

export type FromEmbedded =
  | { type: 'ready'; url: string; needsAdministrator: boolean }
  | { type: 'failed'; failure: Message }
  | { type: 'done'; id: number; outcome: Outcome<unknown> }
  // A utility process cannot start another, so the main process does it.
  | { type: 'startWorker'; id: number; folder: string }
  | { type: 'stopWorker'; id: number };
