import { join } from 'node:path';
import { Menu, app, safeStorage } from 'electron';
import log from 'electron-log/main';
import { declareAppScheme, serveAppScheme } from './app-protocol';
import { Backend } from './backend';
import { readFlags, type Flags } from './flags';
import { serveIpc } from './ipc-gateway';
import { ipcHandlers } from './ipc-handlers';
import { openSettings } from './settings';
import { createVault } from './vault';
import { Windows, denyPermissions } from './windows';

async function run(flags: Flags) {
  const profile = app.getPath('userData');
  log.transports.file.resolvePathFn = () => join(profile, 'logs/main.log');
  log.errorHandler.startCatching({ showDialog: false });
  declareAppScheme();
  // The default menu has F11, which would bypass the rule on which pages may go full screen.
  Menu.setApplicationMenu(null);
  await app.whenReady();

  const settings = openSettings(profile);
  const backend = new Backend(
    flags.connection ?? settings.get('connection'),
    settings.get('dataFolder') ?? join(profile, 'data'),
  );
  const keyStore = async () => (await import('keytar')).default;
  const vault = createVault({
    keyStore,
    safeStorage,
    folder: join(profile, 'secrets'),
    onError: (error) => log.warn('Key store:', String(error)),
  });
  const windows = new Windows();

  denyPermissions();
  serveAppScheme(() => backend.apiBase(), app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL);
  serveIpc(ipcHandlers({ settings, backend, vault, windows }));

  const openFor = ({ kiosk }: Flags) => (kiosk ? windows.openKiosk() : windows.openConsole());
  openFor(flags);
  app.on('second-instance', (_event, _args, _folder, theirFlags) => openFor(theirFlags as Flags));
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void backend.stop().finally(() => app.exit());
  });
}

const flags = readFlags(process.argv.slice(1));
if (flags.badServer !== undefined) {
  console.error(`--server needs an address such as http://192.168.1.20:8080, not "${flags.badServer}".`);
  app.exit(2);
} else if (!app.requestSingleInstanceLock(flags)) app.exit();
else {
  // Not awaited: Electron does not become ready until this module has finished loading.
  run(flags).catch((error: unknown) => {
    log.error(error);
    app.exit(1);
  });
}
