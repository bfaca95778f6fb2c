import type { DesktopApi, SaveResult, SecretPlace } from '@shared/system/desktop/ipc';
import type { Preferences } from '@shared/system/preferences';

export interface Remembered {
  username: string;
  /** Only where there is a safe place for it. A browser's own password manager keeps it there. */
  password?: string;
}

interface HostEvents {
  token: (token: string | null) => void;
  preferences: (preferences: Preferences) => void;
  fullscreen: (on: boolean) => void;
}

interface Notice {
  id: number;
  title: string;
  body: string;
}

/** The renderer's only way to the operating system. */
export interface Host {
  /** The calls that exist only in the desktop app, such as choosing a server. Null in a browser. */
  desktop: DesktopApi | null;
  readPreferences(): Promise<Preferences>;
  savePreferences(preferences: Preferences): Promise<void>;
  readToken(): Promise<string | null>;
  /** Null erases it. */
  saveToken(token: string | null, expiresIn?: number): Promise<SecretPlace | 'cookie'>;
  readRemembered(): Promise<Remembered | null>;
  saveRemembered(remembered: Remembered | null): Promise<void>;
  saveFile(suggestedName: string, bytes: Uint8Array<ArrayBuffer>): Promise<SaveResult | { status: 'downloaded' }>;
  /** False if this browser cannot. */
  setFullscreen(on: boolean): Promise<boolean>;
  /** A browser shows notifications only once the user has allowed them, and not at all over plain HTTP. */
  mayNotify(): 'yes' | 'ask' | 'no';
  /** Must be called from a click. */
  askToNotify(): Promise<void>;
  /** Shows the system's own notification. False if it could not; `onFailure` if that turns out later. */
  notify(notice: Notice, onClick: () => void, onFailure: () => void): Promise<boolean>;
  /** Hears of changes made outside this page. */
  listen(events: HostEvents): void;
}
