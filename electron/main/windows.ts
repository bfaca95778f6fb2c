import { join } from 'node:path';
import {
  BrowserWindow,
  screen,
  session,
  shell,
  type BrowserWindowConstructorOptions,
  type WebContents,
} from 'electron';
import { wallPath } from '@shared/boards/wall-path';
import type { DesktopEvents } from '@shared/desktop/ipc';
import icon from '@resources/icon.png?asset';
import { appOrigin } from './app-protocol';

function openOutside(text: string) {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') void shell.openExternal(url.href);
}

function createWindow(path: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    show: false,
    icon,
    ...options,
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // Chromium would download dictionaries for it.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });
  // The console moves between its pages without navigating. The one real navigation is reloading itself.
  webContents.on('will-navigate', (event) => {
    if (event.url !== webContents.getURL()) event.preventDefault();
  });
  window.on('enter-full-screen', () => tell(webContents, 'fullscreen', true));
  window.on('leave-full-screen', () => tell(webContents, 'fullscreen', false));
  void window.loadURL(appOrigin + path);
  return window;
}

function tell<Name extends keyof DesktopEvents>(contents: WebContents, name: Name, value: DesktopEvents[Name]) {
  contents.send(name, value);
}

export function tellOthers<Name extends keyof DesktopEvents>(
  sender: WebContents,
  name: Name,
  value: DesktopEvents[Name],
) {
  for (const { webContents } of BrowserWindow.getAllWindows())
    if (webContents !== sender) tell(webContents, name, value);
}

export function denyPermissions() {
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  session.defaultSession.setSpellCheckerLanguages([]);
}

function bringForward(window: BrowserWindow) {
  if (window.isMinimized()) window.restore();
  window.focus();
}

export function openNotification(window: BrowserWindow, id: number) {
  if (window.isDestroyed()) return;
  bringForward(window);
  tell(window.webContents, 'notificationClicked', id);
}

/** The console and the kiosk, at most one of each. */
export class Windows {
  private console: BrowserWindow | undefined;
  private kiosk: BrowserWindow | undefined;

  roleOf = (window: BrowserWindow) => (window === this.kiosk ? 'kiosk' : 'console');

  openConsole() {
    if (this.console) return bringForward(this.console);
    const { workAreaSize } = screen.getPrimaryDisplay();
    const size = { width: Math.min(1366, workAreaSize.width), height: Math.min(800, workAreaSize.height) };
    const window = (this.console = createWindow('/', {
      ...size,
      minWidth: 1000,
      minHeight: 600,
      backgroundColor: '#f0f2f5',
    }));
    window.once('ready-to-show', () => window.show());
    window.once('closed', () => (this.console = undefined));
  }

  /** On a monitor other than the console's, if there is one. Ctrl+Shift+Q closes it. */
  openKiosk() {
    if (this.kiosk) return bringForward(this.kiosk);
    const occupied = this.console && screen.getDisplayMatching(this.console.getBounds());
    const { bounds } =
      (occupied && screen.getAllDisplays().find(({ id }) => id !== occupied.id)) ?? screen.getPrimaryDisplay();

    const window = (this.kiosk = createWindow(wallPath, { ...bounds, frame: false, backgroundColor: '#071426' }));
    window.once('ready-to-show', () => {
      // A new window is cut to the first monitor's size, so the bounds are set again before it goes full screen.
      window.setBounds(bounds);
      window.show();
      window.setKiosk(true);
    });
    window.webContents.on('before-input-event', (_event, { type, control, shift, code }) => {
      if (type === 'keyDown' && control && shift && code === 'KeyQ') window.close();
    });
    window.once('closed', () => (this.kiosk = undefined));
  }
}
