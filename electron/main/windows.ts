import { screen, type BrowserWindow, type Rectangle } from 'electron';
import log from 'electron-log/main';
import type { DesktopState } from '@shared/system/desktop/ipc';
import { lockedRoles, thisPcPath, type LockedRole, type Zoom } from '@shared/system/desktop/this-pc';
import { appOrigin } from './app-protocol';
import { bringForward, createWindow, sendEvent } from './create-window';
import { LockedWindow } from './locked-window';
import { freeMonitor, onScreen, rememberMonitor, type RememberedMonitor } from './monitors';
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
function keepOnScreen(window: BrowserWindow) {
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
function createConsole(settings: Settings, path: string): BrowserWindow {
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

/** The console, the kiosk and the counter, at most one of each. */
export class Windows {
  /** Called when one opens, closes, or loses or finds its monitor. */
  onChange: () => void = () => undefined;

  console: BrowserWindow | undefined;
  readonly locked: Record<LockedRole, LockedWindow> = {
    kiosk: new LockedWindow('kiosk', () => this.onChange()),
    counter: new LockedWindow('counter', () => this.onChange()),
  };

  constructor(private readonly settings: Settings) {
    const followMonitors = () => {
      for (const role of lockedRoles) this.locked[role].place(false);
    };
    screen.on('display-added', followMonitors).on('display-metrics-changed', followMonitors);
    screen.on('display-removed', () => {
      followMonitors();
      if (this.console) keepOnScreen(this.console);
    });
  }

  /** One that waits for its monitor counts. */
  get anyOpen() {
    return !!this.console || lockedRoles.some((role) => this.locked[role].status !== 'closed');
  }

  roleOf = (window: BrowserWindow): DesktopState['window'] =>
    lockedRoles.find((role) => this.locked[role].window === window) ?? 'console';

  openConsole(path = '/') {
    if (this.console) return bringForward(this.console);
    this.console = createConsole(this.settings, path);
    this.console.once('closed', () => {
      this.console = undefined;
      this.onChange();
    });
    this.onChange();
  }

  showThisPc() {
    if (this.console) sendEvent(this.console, 'showThisPc', null);
    this.openConsole(thisPcPath);
  }

  openLocked(role: LockedRole) {
    const locked = this.locked[role];
    if (locked.status === 'closed') locked.open(this.monitorFor(role));
    else locked.focus();
  }

  /** An open window moves there. */
  chooseMonitor(role: LockedRole, id: number | null) {
    const attached = screen.getAllDisplays();
    const chosen = attached.find((monitor) => monitor.id === id);
    if (id !== null && !chosen) return;
    const monitor = chosen ? rememberMonitor(chosen, attached) : null;
    this.settings.set({ monitors: { ...this.settings.get('monitors'), [role]: monitor } });
    if (this.locked[role].status !== 'closed') this.locked[role].open(this.monitorFor(role));
  }

  setZoom(zoom: Zoom) {
    this.settings.set({ zoom });
    this.console?.webContents.setZoomFactor(zoom / 100);
  }

  /** Unless one was chosen, the counter takes the primary monitor, and the wall leaves it to the other windows if it can. */
  private monitorFor(role: LockedRole): RememberedMonitor {
    const attached = screen.getAllDisplays();
    const others = [this.console, this.locked.counter.window].flatMap((window) => window?.getBounds() ?? []);
    const free = role === 'kiosk' && others.length > 0 ? freeMonitor(attached, others) : undefined;
    return this.settings.get('monitors')[role] ?? rememberMonitor(free ?? screen.getPrimaryDisplay(), attached);
  }
}
