import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Menu, app, safeStorage, session } from 'electron';
import log from 'electron-log/main';
import { isLostDatabase } from '@shared/system/desktop/ipc';
import { lockedRoles } from '@shared/system/desktop/this-pc';
import { declareAppScheme, serveAppScheme } from './app-protocol';
import { createAutostart } from './autostart';
import { Backend } from './backend';
import { createConsoleMenu } from './console-menu';
import { offerEditing } from './context-menu';
import { denyPermissions, lockedSession } from './create-window';
import { diagnosticsSaver } from './diagnostics';
import { readFlags, type Flags } from './flags';
import { serveIpc } from './ipc-gateway';
import { ipcHandlers } from './ipc-handlers';
import { startLogging } from './logging';
import { RemoteServers } from './remote-server';
import { savedFiles } from './saved-files';
import { closeAtSessionEnd } from './session-end';
import { openSettings } from './settings';
import { Sharing } from './sharing';
import { nativeTranslator } from './translate';
import { createTray } from './tray';
import { usualDataFolder } from './usual-data-folder';
import { createVault } from './vault';
import { Windows } from './windows';

function createParts(flags: Flags, profile: string, logFolder: string) {
  const settings = openSettings(profile);
  const backend = new Backend(
    flags.connection ?? settings.get('connection'),
    settings.get('dataFolder') ??
      usualDataFolder({ platform: process.platform, profile, env: process.env, exists: existsSync }),
    new RemoteServers({ get: () => settings.get('pins'), set: (pins) => settings.set({ pins }) }),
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
