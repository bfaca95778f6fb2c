import { join } from 'node:path';
import { BrowserWindow, session, shell, type BrowserWindowConstructorOptions, type Session } from 'electron';
import icon from '@resources/icon.png?asset';
import type { DesktopEvents } from '@shared/system/desktop/ipc';
import { outsideLink } from './addresses';

/** Chromium shares a zoom level among a session's pages of one origin, so the locked windows have a session of their own. */
export const lockedSession = () => session.fromPartition('locked');

export function denyPermissions(of: Session) {
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write';
  of.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  of.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  of.setSpellCheckerLanguages([]);
}

interface WindowOptions extends BrowserWindowConstructorOptions {
  /** Not `isKiosk`, which on Windows and Linux is true of any full-screen window. */
  locked?: boolean;
}

/** A hidden, sandboxed window that stays on our own page. */
export function createWindow({ webPreferences, locked = false, ...options }: WindowOptions): BrowserWindow {
  const window = new BrowserWindow({
    show: false,
    icon,
    ...options,
    webPreferences: {
      ...webPreferences,
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // Chromium would download dictionaries for it.
      spellcheck: false,
      // On Windows, inputs go dead after `alert` or `confirm`.
      disableDialogs: true,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(({ url }) => {
    const link = outsideLink(url, locked);
    if (link) void shell.openExternal(link);
    return { action: 'deny' };
  });
  // The console moves between its pages without navigating. The one real navigation is reloading itself.
  webContents.on('will-navigate', (event) => {
    if (event.url !== webContents.getURL()) event.preventDefault();
  });
  window.on('enter-full-screen', () => sendEvent(window, 'fullscreen', true));
  window.on('leave-full-screen', () => sendEvent(window, 'fullscreen', false));
  return window;
}

export function sendEvent<Name extends keyof DesktopEvents>(
  window: BrowserWindow,
  name: Name,
  value: DesktopEvents[Name],
) {
  window.webContents.send(name, value);
}

export function sendToOthers<Name extends keyof DesktopEvents>(
  sender: BrowserWindow,
  name: Name,
  value: DesktopEvents[Name],
) {
  for (const window of BrowserWindow.getAllWindows()) if (window !== sender) sendEvent(window, name, value);
}

export function bringForward(window: BrowserWindow) {
  if (window.isMinimized()) window.restore();
  window.focus();
}
