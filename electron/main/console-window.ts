import { screen, type BrowserWindow, type Rectangle } from 'electron';
import log from 'electron-log/main';
import { appOrigin } from './app-protocol';
import { createWindow } from './create-window';
import { onScreen } from './monitors';
import type { Settings } from './settings';

/** Dragging reports hundreds of places. Waiting for `close` instead would lose the place to a log-off or a power cut. */
const restBeforeSaving = 500;

const visiblePlace = (bounds: Rectangle | undefined) =>
  onScreen(
    bounds,
    screen.getPrimaryDisplay().workArea,
    screen.getAllDisplays().map(({ workArea }) => workArea),
  );

/** Fetches the console back from a monitor that is gone. */
export function keepOnScreen(window: BrowserWindow) {
  // The system itself moves those.
  if (window.isNormal()) window.setBounds(visiblePlace(window.getBounds()));
}

function rememberPlace(window: BrowserWindow, settings: Settings) {
  let timer: NodeJS.Timeout | undefined;
  function save() {
    clearTimeout(timer);
    if (window.isDestroyed() || window.isFullScreen() || window.isMinimized()) return;
    try {
      settings.set({ place: { bounds: window.getNormalBounds(), maximized: window.isMaximized() } });
    } catch (error) {
      log.warn('The window place was not saved:', String(error));
    }
  }
  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(save, restBeforeSaving);
  }
  window.on('move', saveSoon).on('resize', saveSoon).on('close', save);
}

/** Opens the console where it last was, at its last zoom. */
export function createConsole(settings: Settings, path: string): BrowserWindow {
  const place = settings.get('place');
  const bounds = visiblePlace(place?.bounds);
  const window = createWindow({ ...bounds, minWidth: 1000, minHeight: 600, backgroundColor: '#f0f2f5' });
  window.webContents.on('did-navigate', () => window.webContents.setZoomFactor(settings.get('zoom') / 100));
  window.once('ready-to-show', () => {
    // Again, since a new window is cut to the first monitor's size.
    window.setBounds(bounds);
    if (place?.maximized) window.maximize();
    window.show();
    rememberPlace(window, settings);
  });
  void window.loadURL(appOrigin + path);
  return window;
}
