import { powerMonitor, powerSaveBlocker, screen, type BrowserWindow, type Rectangle } from 'electron';
import log from 'electron-log/main';
import { wallPath } from '@shared/boards/wall-path';
import type { LockedRole, LockedStatus } from '@shared/system/desktop/this-pc';
import { appOrigin } from './app-protocol';
import { bringForward, createWindow, lockedSession } from './create-window';
import { findMonitor, sameBounds, type RememberedMonitor } from './monitors';
import { watchPage } from './page-watch';

const pages: Record<LockedRole, { path: string; backgroundColor: string }> = {
  kiosk: { path: wallPath, backgroundColor: '#071426' },
  counter: { path: '/counter', backgroundColor: '#f0f2f5' },
};

/** False for a blank page, and for one that has fallen back on the outermost error boundary, whose button nobody presses. */
const hasDrawn = `!!document.querySelector('#root > * > :not([role=alert])')`;

/** Chromium's code for a load that gave way to another. */
const aborted = -3;

/** A window that fills one monitor, keeps it awake and looks after itself. Only Ctrl+Shift+Q closes it from within. */
export class LockedWindow {
  /** Undefined while it is closed, and while its monitor is away. */
  window: BrowserWindow | undefined;

  private monitor: RememberedMonitor | undefined;
  private bounds: Rectangle | undefined;
  private sleepBlocker: number | undefined;

  constructor(
    private readonly role: LockedRole,
    private readonly onChange: () => void,
  ) {}

  get status(): LockedStatus {
    if (!this.monitor) return 'closed';
    return this.window ? 'showing' : 'waiting';
  }

  /** Opens it, or moves it to another monitor. */
  open(monitor: RememberedMonitor) {
    this.monitor = monitor;
    // Also while it waits: a display that the system has switched off may look unplugged.
    this.sleepBlocker ??= powerSaveBlocker.start('prevent-display-sleep');
    this.place(true);
  }

  focus() {
    if (this.window) bringForward(this.window);
  }

  close() {
    if (this.sleepBlocker !== undefined) powerSaveBlocker.stop(this.sleepBlocker);
    this.monitor = this.sleepBlocker = undefined;
    this.place(false);
  }

  /** Follows the monitor. Without it the window is destroyed, or the system would move it over someone's work. */
  place(takeFocus: boolean) {
    const bounds = this.monitor && findMonitor(this.monitor, screen.getAllDisplays())?.bounds;
    if (!(this.window && bounds && this.bounds && sameBounds(bounds, this.bounds))) {
      const previous = this.window;
      // The counter needs the scanner's keys. The wall takes nobody's typing away.
      const focus = takeFocus || this.role === 'counter' || !!previous?.isFocused();
      [this.bounds, this.window] = [bounds, bounds && this.create(bounds, focus)];
      previous?.destroy();
    }
    this.onChange();
  }

  private create(bounds: Rectangle, focus: boolean) {
    const { path, backgroundColor } = pages[this.role];
    const window = createWindow({
      ...bounds,
      locked: true,
      frame: false,
      backgroundColor,
      webPreferences: { session: lockedSession(), backgroundThrottling: false },
    });
    // A new window is cut to the first monitor's size, so the bounds are set again before it goes full screen.
    window.setBounds(bounds);
    window.once('ready-to-show', () => {
      window.setBounds(bounds);
      if (focus) window.show();
      else window.showInactive();
      window.setKiosk(true);
    });

    // Alt+F4, and the window manager's ways to put a window aside.
    window.on('close', (event) => event.preventDefault());
    window.on('minimize', () => window.restore());
    window.on('leave-full-screen', () => setImmediate(() => window.isDestroyed() || window.setKiosk(true)));
    window.webContents.on('before-input-event', (_event, { type, control, shift, code }) => {
      if (type === 'keyDown' && control && shift && code === 'KeyQ') setImmediate(() => this.close());
    });
    this.keepLoaded(window, appOrigin + path);
    return window;
  }

  private keepLoaded(window: BrowserWindow, url: string) {
    const { webContents } = window;
    // A failure arrives as `did-fail-load`.
    const load = () => void window.loadURL(url).catch(() => undefined);
    function kill() {
      const pid = webContents.getOSProcessId();
      // Not `forcefullyCrashRenderer`, which on Linux asks the process that no longer listens.
      if (pid > 0 && !webContents.isCrashed()) process.kill(pid, 'SIGKILL');
    }
    const watch = watchPage(
      { load, kill, probe: async () => (await webContents.executeJavaScript(hasDrawn)) === true },
      (cause, delay) => log.warn(`The ${this.role} window loads again in ${delay} ms: ${cause}`),
    );
    webContents.on('render-process-gone', (_event, { reason }) => watch.failed(reason));
    webContents.on('did-fail-load', (_event, code, description, _url, isMainFrame) => {
      if (isMainFrame && code !== aborted) watch.failed(description);
    });
    // Sleep breaks the page's connections without raising an error.
    const wake = () => watch.failed('the computer has slept');
    powerMonitor.on('resume', wake);
    window.once('closed', () => {
      watch.stop();
      powerMonitor.off('resume', wake);
    });
    load();
  }
}
