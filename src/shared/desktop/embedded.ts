// The messages between the main process and the server that it hosts.
import type { Message } from '../i18n/messages';
import type { AdministratorForm } from '../system/session';
import type { Outcome } from './ipc';

export type ToEmbedded =
  | { type: 'start'; dataFolder: string; demo: boolean; mayCreate: boolean }
  | { type: 'createAdministrator'; id: number; form: AdministratorForm }
  | { type: 'workerEnded'; id: number }
  | { type: 'stop' };

export type FromEmbedded =
  | { type: 'ready'; url: string; needsAdministrator: boolean }
  | { type: 'failed'; failure: Message }
  | { type: 'done'; id: number; outcome: Outcome }
  // A utility process cannot start another, so the main process does it.
  | { type: 'startWorker'; id: number; folder: string }
  | { type: 'stopWorker'; id: number };
