import type { IpcInput } from '@shared/system/desktop/ipc';

interface NativeNotification {
  on(event: 'click', listener: () => void): unknown;
  on(event: 'failed', listener: () => void): unknown;
  show(): void;
}

/** Electron's `Notification`. */
interface NativeNotifications {
  new (options: { title: string; body: string }): NativeNotification;
  isSupported(): boolean;
}

const mostKept = 50;

/** Shows native notifications. It answers false where the system has none, and calls `onFailure` if it refuses one later. */
export function createNotifier(Native: NativeNotifications, platform: string = process.platform) {
  // One that is garbage-collected no longer hears its click, though it stays in the system's list.
  const kept: NativeNotification[] = [];

  return ({ title, body }: IpcInput<'notify'>, onClick: () => void, onFailure: () => void) => {
    if (!Native.isSupported()) return false;
    // Linux notification servers read markup in the body.
    const notification = new Native({ title, body: platform === 'linux' ? body.replaceAll('<', '＜') : body });
    notification.on('click', onClick);
    notification.on('failed', onFailure);
    notification.show();
    if (kept.push(notification) > mostKept) kept.shift();
    return true;
  };
}
