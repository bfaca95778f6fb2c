import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { BaseWindow, Menu, app, safeStorage, session } from 'electron';
import log from 'electron-log/main';
import { isLostDatabase, type Connection } from '@shared/system/desktop/ipc';
import { lockedRoles } from '@shared/system/desktop/this-pc';
import { declareAppScheme, serveAppScheme } from './app-protocol';
import { createAutostart } from './autostart';
import { Backend } from './backend';
import { blockUntil } from './block-until';
import { denyPermissions, lockedSession } from './create-window';
import { diagnosticsSaver, startLogging } from './diagnostics';
import { serveIpc } from './ipc-gateway';
import { ipcHandlers } from './ipc-handlers';
import { createConsoleMenu, createTray, nativeTranslator, offerEditing } from './menus';
import { RemoteServers, parseAddress } from './remote-server';
import { savedFiles } from './saved-files';
import { openSettings } from './settings';
import { Sharing } from './sharing';
import { usualDataFolder } from './usual-data-folder';
import { createVault } from './vault';
import { Windows } from './windows';

interface Flags {
  kiosk: boolean;
  counter: boolean;
  /** No window, as long as the PC is being shared. */
  background: boolean;
  /** The demo's cabinets stay offline, and nothing happens in it by itself. */
  still: boolean;
  /** For this run only: the saved choice stays as it is. */
  connection?: Connection;
  /** What `--server` was given, if it is not an address. */
  badServer?: string;
}

/** Our own flags. The rest are Electron's. */
function readFlags(args: string[]): Flags {
  const flag = { type: 'boolean' } as const;
  const options = {
    demo: flag,
    still: flag,
    kiosk: flag,
    counter: flag,
    background: flag,
    server: { type: 'string' },
  } as const;
  const { demo, still, kiosk, counter, background, server } = parseArgs({ args, options, strict: false }).values;
  const windows = { kiosk: !!kiosk, counter: !!counter, background: !!background, still: !!still };
  if (server === undefined) return { ...windows, connection: demo ? { kind: 'demo' } : undefined };
  const url = typeof server === 'string' ? parseAddress(server) : undefined;
  return url ? { ...windows, connection: { kind: 'remote', url } } : { ...windows, badServer: String(server) };
}

/** After five seconds Windows offers to end a program that has not answered. */
const closeTimeout = 4000;

/**
 * At shutdown and log-off Windows skips the events of quitting, and ends the app as soon as `session-end` returns. So
 * the database has to close while that listener blocks. SQLite deletes its -wal file once it has closed.
 */
function closeAtSessionEnd(backend: Backend) {
  let ended = false;
  function end() {
    if (ended) return;
    ended = true;
    const { hosted } = backend;
    backend.stopAtOnce();
    const journal = hosted && join(hosted.dataFolder, `${hosted.demo ? 'demo' : 'factory'}.sqlite-wal`);
    if (journal && !blockUntil(() => !existsSync(journal), closeTimeout))
      log.warn('The session ended before the database had closed');
    app.exit();
  }

  app.on('browser-window-created', (_event, window) => window.on('session-end', end));
  if (process.platform !== 'win32') return;
  // Only windows are told, and a shared PC may have none open.
  const listener = new BaseWindow({ show: false, skipTaskbar: true }).on('session-end', end);
  // This also keeps it from being collected.
  app.once('before-quit', () => listener.destroy());
}

function createParts(flags: Flags, profile: string, logFolder: string) {
  const settings = openSettings(profile);
  const backend = new Backend(
    flags.connection ?? settings.get('connection'),
    settings.get('dataFolder') ??
      usualDataFolder({ platform: process.platform, profile, env: process.env, exists: existsSync }),
    new RemoteServers({ get: () => settings.get('pins'), set: (pins) => settings.set({ pins }) }),
    flags.still,
  );
  const vault = createVault({
    keyStore: async () => (await import('keytar')).default,
    safeStorage,
    folder: join(profile, 'secrets'),
    onError: (error) => log.warn('Key store:', String(error)),
  });
  const parts = {
    settings,
    backend,
    vault,
    logFolder,
    t: nativeTranslator(settings),
    files: savedFiles(settings),
    windows: new Windows(settings),
    sharing: new Sharing(settings, backend),
    autostart: createAutostart(settings),
  };
  return { ...parts, saveDiagnostics: diagnosticsSaver(parts) };
}

async function run(flags: Flags) {
  const profile = app.getPath('userData');
  const logFolder = join(profile, 'logs');
  startLogging(logFolder);
  log.info(`Version ${app.getVersion()} starts`);
  declareAppScheme();
  // Windows shows notifications only under the id of the installer's shortcut.
  if (process.platform === 'win32' && app.isPackaged) app.setAppUserModelId('app.toolcrib.desktop');
  // Only the console gets a menu. The default one would give the locked windows its keys.
  Menu.setApplicationMenu(null);
  await app.whenReady();

  const parts = createParts(flags, profile, logFolder);
  const { t, backend, windows, sharing, autostart } = parts;
  const updateTray = createTray(t, windows, sharing);
  const updateMenu = createConsoleMenu(parts);
  let quitting = false;

  /** Brings the menus in line with the state, and ends the app when nothing is left for it to do. */
  function refresh() {
    if (quitting) return;
    if (!windows.anyOpen && !sharing.isOn()) return app.quit();
    updateMenu();
    updateTray();
  }
  windows.onChange = sharing.onChange = refresh;
  backend.onChange = () => void sharing.resume();

  for (const each of [session.defaultSession, lockedSession()]) {
    denyPermissions(each);
    serveAppScheme(each, () => backend.api(), app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL);
  }
  serveIpc(ipcHandlers({ ...parts, onLanguage: refresh }));
  app.on('browser-window-created', (_event, window) => offerEditing(window, t));
  closeAtSessionEnd(backend);
  // Elsewhere Electron itself quits on Ctrl+C.
  if (process.platform === 'win32') process.on('SIGINT', () => app.quit());

  function openFor(asked: Flags) {
    // The counter first, so that the wall can leave its monitor to it.
    const roles = lockedRoles.filter((role) => asked[role]).toReversed();
    for (const role of roles) windows.openLocked(role);
    if (roles.length === 0 && !(asked.background && sharing.isOn())) windows.openConsole();
  }
  openFor(flags);
  void sharing.resume();
  autostart();
  app.on('second-instance', (_event, _args, _folder, theirFlags) => openFor(theirFlags as Flags));

  // Without a listener Electron quits. `refresh` decides that.
  app.on('window-all-closed', refresh);
  app.on('before-quit', () => {
    quitting = true;
    for (const role of lockedRoles) windows.locked[role].close();
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void backend.stop().finally(() => app.exit());
  });

  // With no window, nobody would learn why the workshop has no server.
  if (flags.background && (await sharing.failure())) windows.openConsole();
  // A locked window can neither choose or trust a server nor restore a backup.
  const started = await backend.started();
  const needsSomeone = !backend.connection || (started?.ok === false && isLostDatabase(started.failure));
  if (lockedRoles.some((role) => flags[role]) && (needsSomeone || (await backend.question()))) windows.openConsole();
}

const flags = readFlags(process.argv.slice(1));
if (flags.badServer !== undefined) {
  console.error(`--server needs an address such as https://192.168.1.20:8080, not "${flags.badServer}".`);
  app.exit(2);
} else if (!app.requestSingleInstanceLock(flags)) app.exit();
else {
  // Not awaited: Electron does not become ready until this module has finished loading.
  run(flags).catch((error: unknown) => {
    log.error(error);
    app.exit(1);
  });
}
