import Cookies from 'js-cookie';
import { readPreferences } from '@shared/system/preferences';
import type { Host } from './host';

const cookies = Cookies.withAttributes({ path: '/', sameSite: 'strict', secure: location.protocol === 'https:' });
const names = { token: 'Admin-Token', expiry: 'Admin-Expires-In', preferences: 'Preferences', username: 'username' };
const lasting = { expires: 365 };

function storedPreferences(): unknown {
  try {
    return JSON.parse(cookies.get(names.preferences) ?? '{}');
  } catch {
    return {};
  }
}

/** Chromium's way to hand a password to the browser's own manager. Other browsers notice the form by themselves. */
const { PasswordCredential } = window as {
  PasswordCredential?: new (data: { id: string; password: string }) => Credential;
};

export const browserHost: Host = {
  desktop: null,
  readPreferences: async () => readPreferences(storedPreferences()),
  savePreferences: async (preferences) => void cookies.set(names.preferences, JSON.stringify(preferences), lasting),
  readToken: async () => cookies.get(names.token) ?? null,

  async saveToken(token, expiresIn) {
    if (token === null) for (const name of [names.token, names.expiry]) cookies.remove(name);
    else {
      cookies.set(names.token, token);
      if (expiresIn) cookies.set(names.expiry, String(expiresIn));
    }
    return 'cookie';
  },

  async readRemembered() {
    const username = cookies.get(names.username);
    return username ? { username } : null;
  },

  async saveRemembered(remembered) {
    if (!remembered) return cookies.remove(names.username);
    const { username, password } = remembered;
    cookies.set(names.username, username, lasting);
    if (PasswordCredential && password)
      navigator.credentials.store(new PasswordCredential({ id: username, password })).catch(console.warn);
  },

  async saveFile(suggestedName, bytes) {
    const link = Object.assign(document.createElement('a'), {
      href: URL.createObjectURL(new Blob([bytes])),
      download: suggestedName,
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return { status: 'downloaded' };
  },

  async setFullscreen(on) {
    if (!document.fullscreenEnabled) return false;
    if (on !== !!document.fullscreenElement)
      await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    return true;
  },

  mayNotify() {
    if (!isSecureContext || !('Notification' in window)) return 'no';
    return ({ granted: 'yes', default: 'ask', denied: 'no' } as const)[Notification.permission];
  },

  askToNotify: async () => void (await Notification.requestPermission()),

  async notify({ id, title, body }, onClick, onFailure) {
    try {
      const notification = new Notification(title, { body, tag: String(id) });
      notification.addEventListener('error', onFailure);
      notification.addEventListener('click', () => {
        window.focus();
        notification.close();
        onClick();
      });
      return true;
    } catch {
      // Phones allow notifications only from a service worker.
      return false;
    }
  },

  listen: (events) =>
    document.addEventListener('fullscreenchange', () => events.fullscreen(!!document.fullscreenElement)),
};
