import { screen, type BrowserWindow } from 'electron';
import type { DesktopState } from '@shared/system/desktop/ipc';
import { lockedRoles, thisPcPath, type LockedRole, type Zoom } from '@shared/system/desktop/this-pc';
import { createConsole, keepOnScreen } from './console-window';
import { bringForward, tell } from './create-window';
import { LockedWindow } from './locked-window';
import { freeMonitor, rememberMonitor, type RememberedMonitor } from './monitors';
import type { Settings } from './settings';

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
    if (this.console) tell(this.console, 'showThisPc', null);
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
