import { BrowserWindow, Notification, app, dialog } from 'electron';
import type { Message } from '@shared/core/i18n/messages';
import type { SaveResult } from '@shared/system/desktop/ipc';
import { bringForward, sendEvent, sendToOthers } from './create-window';
import type { IpcHandlers } from './ipc-gateway';
import { createNotifier } from './notifications';
import { restoreHandlers } from './restore-handlers';
import type { SavedFiles } from './saved-files';
import { thisPcHandlers, type PcParts } from './this-pc-handlers';

interface Parts extends PcParts {
  files: SavedFiles;
  saveDiagnostics: (window: BrowserWindow) => Promise<SaveResult>;
  onLanguage: () => void;
}

async function askForFolder(window: BrowserWindow, defaultPath: string) {
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath,
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0] ?? null;
}

function openNotification(window: BrowserWindow, id: number) {
  if (window.isDestroyed()) return;
  bringForward(window);
  sendEvent(window, 'notificationClicked', id);
}

export function ipcHandlers(parts: Parts): IpcHandlers {
  const { settings, backend, vault, windows, sharing, autostart, files } = parts;
  const notify = createNotifier(Notification);
  /** Chosen in the dialog, and not yet in use. */
  let chosenFolder: string | undefined;
  let { notice } = settings;

  async function takeNotice(): Promise<Message | null> {
    const taken = notice;
    notice = null;
    // A server that has not started is explained by the page itself.
    const failure = (await backend.started())?.ok ? await sharing.failure() : null;
    return taken ?? (failure && { key: 'desktop.pc.notShared', params: { port: sharing.state().port } });
  }

  return {
    ...thisPcHandlers(parts),
    ...restoreHandlers({ backend, vault, announce: (message) => (notice = message) }),

    async getState(when, window) {
      chosenFolder = undefined;
      const started = when === 'atOnce' ? undefined : await backend.started();
      const role = windows.roleOf(window);
      const question = role === 'console' && when !== 'atOnce' ? await backend.question() : null;
      return {
        window: role,
        connection: backend.connection,
        dataFolder: backend.dataFolder,
        failure: started?.ok === false ? started.failure : question,
        needsAdministrator: !!started?.ok && started.value.needsAdministrator,
        shared: sharing.isOn(),
        // Nobody would dismiss it from a locked window.
        notice: role === 'console' && when !== 'atOnce' ? await takeNotice() : null,
      };
    },

    async chooseDataFolder(_, window) {
      const folder = await askForFolder(window, chosenFolder ?? backend.dataFolder);
      chosenFolder = folder ?? chosenFolder;
      return folder;
    },
    chooseFolder: (_, window) => askForFolder(window, app.getPath('home')),

    async connect(connection, window) {
      const outcome = await backend.connect(connection, chosenFolder ?? backend.dataFolder);
      if (!outcome.ok) return outcome;
      settings.set({
        connection: backend.connection,
        ...(chosenFolder === backend.dataFolder && { dataFolder: chosenFolder }),
      });
      autostart();
      // Another window still holds the old server's token, which must not reach the new one.
      for (const other of BrowserWindow.getAllWindows()) if (other !== window) other.reload();
      return outcome;
    },

    testServer: (address) => backend.remote.test(address),
    trustServer: () => backend.remote.trust(),
    createAdministrator: (form, window) =>
      backend.ask('createAdministrator', { ...form, userAgent: window.webContents.getUserAgent() }),
    secondPlace: async (how, window) =>
      backend.ask('secondPlace', how === 'choose' ? await askForFolder(window, app.getPath('home')) : null),
    beginRecovery: (language) => backend.ask('beginRecovery', language),
    finishRecovery: (form) => backend.ask('finishRecovery', form),
    readSecret: (name) => (backend.connection ? vault.read(name, backend.account) : null),

    async writeSecret({ name, value }, window) {
      const place = await vault.write(name, backend.account, value);
      if (name === 'token') sendToOthers(window, 'token', value);
      return place;
    },

    readPreferences: () => settings.get('preferences'),
    savePreferences(preferences, window) {
      const { language } = settings.get('preferences');
      settings.set({ preferences });
      if (preferences.language !== language) parts.onLanguage();
      sendToOthers(window, 'preferences', preferences);
    },

    saveFile: files.save,
    revealSavedFile: files.reveal,
    saveDiagnostics: (_, window) => parts.saveDiagnostics(window),
    setFullscreen(on, window) {
      if (windows.roleOf(window) === 'console') window.setFullScreen(on);
    },
    openKiosk: () => windows.openLocked('kiosk'),
    openCounter: () => windows.openLocked('counter'),
    closeLocked: (role) => windows.locked[role].close(),
    notify: (notice, window) =>
      notify(
        notice,
        () => openNotification(window, notice.id),
        () => window.isDestroyed() || sendEvent(window, 'notificationFailed', notice.id),
      ),
  };
}
