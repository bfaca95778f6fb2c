// The server as the desktop app hosts it: in a utility process, steered over its message port.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import type { Message } from '@shared/core/i18n/messages';
import type { FromEmbedded, HostInput, HostRequest, HostedData, ToEmbedded } from '@shared/system/desktop/embedded';
import type { BackupName, Restored } from '@shared/system/desktop/ipc';
import { requirePermission } from '@server/core/auth/actor';
import type { Services, WorkerLauncher } from '@server/core/context';
import { toRefusal } from '@server/core/http/to-refusal';
import { Refusal } from '@server/core/refusal';
import { authenticate } from '@server/system/access/sessions';
import { createAdministrator, hasAdministrator } from '@server/system/administrator';
import { listBackups } from '@server/system/backups/files';
import { findSecondPlace, isSecondPlace, setBackupFolder, startSecondPlace } from '@server/system/backups/places';
import { signInFounder } from '@server/system/session/sign-in';
import { inDataFolder, lastGoodBackup, requireNoLostFactory } from '../open-factory';
import { restoreBackup } from '../restore/restore';
import { startServer, type RunningServer } from '../start-server';
import { passwordRecovery } from './embedded-recovery';

async function findLastGoodBackup({ dataFolder, demo }: HostedData): Promise<BackupName | null> {
  const backup = await lastGoodBackup(inDataFolder(dataFolder, demo).file);
  return backup ? { name: backup.name, at: backup.at } : null;
}

async function restore({ dataFolder, demo, backup, actorName }: HostInput<'restore'>): Promise<Restored> {
  const { file } = inDataFolder(dataFolder, demo);
  if ('path' in backup) return restoreBackup(file, backup.path, { actorName });

  // A name comes from a page, so it is looked up and never joined to a path.
  const listed = (await listBackups(file)).find(({ name }) => name === backup.name);
  if (!listed) throw new Refusal('desktop.error.backupGone', backup);
  return restoreBackup(file, listed.path, { actorName });
}

/** Nobody can be signed in yet. Later the folder is changed on the Backups page, with its permission. */
async function secondPlace({ database: { location, reader } }: Services, chosen: string | null) {
  if (location.kind !== 'sqlite' || (await hasAdministrator(reader)))
    throw new Refusal('desktop.error.hasAdministrator');
  if (!chosen) return findSecondPlace(location.file);
  if (!(await isSecondPlace(chosen, location.file))) throw new Refusal('backup.error.sameDisk', { folder: chosen });
  return setBackupFolder(location.file, chosen);
}

interface ParentPort {
  on(event: 'message', listener: (event: { data: ToEmbedded }) => void): void;
  postMessage(message: FromEmbedded): void;
}

const { parentPort } = process as unknown as { parentPort: ParentPort };
const log = pino({ base: null });

const workers = new Map<number, () => void>();
let lastWorker = 0;

const launchWorker: WorkerLauncher = (folder, signal) =>
  new Promise((resolve) => {
    const id = (lastWorker += 1);
    workers.set(id, resolve);
    signal.addEventListener('abort', () => parentPort.postMessage({ type: 'stopWorker', id }));
    parentPort.postMessage({ type: 'startWorker', id, folder });
  });

const proxyQuestions = new Map<number, (answer: string) => void>();
let lastQuestion = 0;

const askSystemProxy = (url: string) =>
  new Promise<string>((resolve) => {
    const id = (lastQuestion += 1);
    proxyQuestions.set(id, resolve);
    parentPort.postMessage({ type: 'findProxy', id, url });
  });

function failureOf(error: unknown): Message {
  const { key, params, details } = toRefusal(error);
  if (details.code === 500) log.error(error);
  return { key, params };
}

let server: RunningServer | undefined;
/** The demo has none: its passwords are public. */
let recovery: ReturnType<typeof passwordRecovery> | undefined;

async function start({ dataFolder, demo, mayCreate, still }: Extract<ToEmbedded, { type: 'start' }>) {
  const location = inDataFolder(dataFolder, demo);
  if (!demo && !mayCreate && !existsSync(location.file)) {
    await requireNoLostFactory(location.file);
    throw new Refusal('desktop.error.noFactory', { folder: dataFolder });
  }

  const consoleFolder = join(import.meta.dirname, '../renderer');
  server = await startServer({
    location,
    demo,
    log,
    host: '127.0.0.1',
    port: 0,
    // Cabinets are on the workshop's network, and the broker opens only once one of them has a secret.
    mqtt: { host: demo ? '127.0.0.1' : '0.0.0.0', simulate: demo && !still },
    captcha: true,
    consoleFolder,
    launchWorker,
    askSystemProxy,
    onChecking: (percent) => parentPort.postMessage({ type: 'checking', percent }),
  });
  if (!demo) recovery = passwordRecovery(server.services, dataFolder);
  parentPort.postMessage({
    type: 'ready',
    url: server.url,
    needsAdministrator: !(await hasAdministrator(server.services.database.reader)),
  });
}

async function answer({ call, input }: HostRequest) {
  if (call === 'lastGoodBackup') return findLastGoodBackup(input);
  if (call === 'restore') {
    if (server) throw new Error('A database cannot be restored while it is open');
    return restore(input);
  }

  if (!server) throw new Error('The server has not started');
  if (call === 'authorize')
    return requirePermission(await authenticate(server.services, input.token, false), input.permission);
  if (call === 'userOf') return (await authenticate(server.services, input, false)).userName;
  if (call === 'share') return server.serveAlso(input && { ...input, host: '0.0.0.0' });
  if (call === 'lastVisitor') return server.lastVisitor();
  if (call === 'createAdministrator') {
    await createAdministrator(server.services, input);
    await startSecondPlace(server.services);
    return signInFounder(server.services, input);
  }
  if (call === 'secondPlace') return secondPlace(server.services, input);
  if (!recovery) throw new Refusal('desktop.error.notHosted');
  return call === 'beginRecovery' ? recovery.begin(input) : recovery.finish(input);
}

async function receive(message: ToEmbedded) {
  switch (message.type) {
    case 'start':
      return start(message).catch((error: unknown) =>
        parentPort.postMessage({ type: 'failed', failure: failureOf(error) }),
      );
    case 'request': {
      const outcome = await answer(message.request).then(
        (value) => ({ ok: true, value: value ?? null }) as const,
        (error: unknown) => ({ ok: false, failure: failureOf(error) }) as const,
      );
      return parentPort.postMessage({ type: 'done', id: message.id, outcome });
    }
    case 'workerEnded':
      workers.get(message.id)?.();
      return void workers.delete(message.id);
    case 'proxyFound':
      proxyQuestions.get(message.id)?.(message.answer);
      return void proxyQuestions.delete(message.id);
    case 'stop':
      await server?.stop();
      process.exit(0);
  }
}

// Ctrl+C in a console reaches this process too. The main process then asks it to stop, with the database closed.
process.on('SIGINT', () => undefined);
parentPort.on('message', ({ data }) => void receive(data));
