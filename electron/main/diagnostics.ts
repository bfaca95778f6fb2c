import { truncateSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { freemem, release, totalmem } from 'node:os';
import { basename, join } from 'node:path';
import { app, screen, type BrowserWindow } from 'electron';
import log from 'electron-log/main';
import { secretName } from '@shared/system/desktop/ipc';
import type { Backend } from './backend';
import { logFiles, maxLogBytes, redact, rotateLogs } from './logs';
import type { SavedFiles } from './saved-files';
import type { Settings } from './settings';
import type { Sharing } from './sharing';
import type { Vault } from './vault';

export function startLogging(folder: string) {
  const { file } = log.transports;
  file.resolvePathFn = () => join(folder, 'main.log');
  file.maxSize = maxLogBytes;
  file.archiveLogFn = ({ path }) => {
    try {
      rotateLogs(folder);
    } catch {
      // Windows will not rename a file that a viewer holds open, and the log must not grow for ever.
      truncateSync(path);
    }
  };
  log.errorHandler.startCatching({ showDialog: false });
}

interface Parts {
  settings: Settings;
  backend: Backend;
  sharing: Sharing;
  vault: Vault;
  files: SavedFiles;
  logFolder: string;
}

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/** Returns what saves one text file for whoever gives support. It is plain, so that the sender can read it first. */
export function diagnosticsSaver({ settings, backend, sharing, vault, files, logFolder }: Parts) {
  const facts = async () => ({
    savedAt: new Date().toISOString(),
    version: app.getVersion(),
    electron: process.versions.electron,
    system: `${process.platform} ${release()} ${process.arch}`,
    locale: app.getLocale(),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    runningMinutes: Math.round(process.uptime() / 60),
    memoryMB: { total: megabytes(totalmem()), free: megabytes(freemem()) },
    processes: app
      .getAppMetrics()
      .map(({ type, name, memory }) => `${name ?? type}: ${megabytes(memory.workingSetSize * 1024)} MB`),
    monitors: screen.getAllDisplays().map(({ id, label, bounds, scaleFactor }) => ({ id, label, bounds, scaleFactor })),
    chosenMonitors: settings.get('monitors'),
    startup: settings.get('startup'),
    zoom: settings.get('zoom'),
    connection: backend.connection,
    dataFolder: backend.dataFolder,
    // A start that hangs is one of the things to report, so it is not waited for.
    embeddedServer: await Promise.race([backend.started(), Promise.resolve('starting')]),
    sharing: sharing.state(),
  });

  async function knownSecrets() {
    const secrets = await Promise.all(
      secretName.options.map(async (name) => {
        const value = await vault.read(name, backend.account);
        return name === 'remembered' && value ? (JSON.parse(value) as { password?: string }).password : value;
      }),
    );
    return secrets.filter((secret) => typeof secret === 'string');
  }

  async function section(file: string) {
    const text = await readFile(file, 'utf8').catch(() => '');
    return text && `\n===== ${basename(file)} =====\n${text}`;
  }

  return async (window: BrowserWindow) => {
    const logs = await Promise.all(logFiles(logFolder).toReversed().map(section));
    const text = redact(`${JSON.stringify(await facts(), null, 2)}\n${logs.join('')}`, await knownSecrets());
    const name = `toolcrib-diagnostics-${new Date().toISOString().slice(0, 10)}`;
    return files.saveAs(name, '.txt', Buffer.from(text), window);
  };
}
