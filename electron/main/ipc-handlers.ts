import { BrowserWindow, Notification, dialog } from 'electron';
import type { Backend } from './backend';
import type { IpcHandlers } from './ipc-gateway';
import { createNotifier } from './notifications';
import { testServer } from './remote-server';
import { savedFiles } from './saved-files';
import type { Settings } from './settings';
import type { Vault } from './vault';
import { openNotification, tellOthers, type Windows } from './windows';

interface Parts {
  settings: Settings;
  backend: Backend;
  vault: Vault;
  windows: Windows;
}

export function ipcHandlers({ settings, backend, vault, windows }: Parts): IpcHandlers {
  const files = savedFiles(settings);
  const notify = createNotifier(Notification);
  /** Chosen in the dialog, and not yet in use. */
  let chosenFolder: string | undefined;
  let { notice } = settings;

  return {
    async getState(_, window) {
      chosenFolder = undefined;
      const started = await backend.started();
      const state = {
        window: windows.roleOf(window),
        connection: backend.connection,
        dataFolder: backend.dataFolder,
        failure: started?.ok === false ? started.failure : null,
        needsAdministrator: !!started?.ok && started.value.needsAdministrator,
        notice,
      } as const;
      notice = null;
      return state;
    },

    async chooseDataFolder(_, window) {
      const defaultPath = chosenFolder ?? backend.dataFolder;
      const [folder] = (
        await dialog.showOpenDialog(window, { defaultPath, properties: ['openDirectory', 'createDirectory'] })
      ).filePaths;
      chosenFolder = folder ?? chosenFolder;
      return folder ?? null;
    },

    async connect(connection, window) {
      const outcome = await backend.connect(connection, chosenFolder ?? backend.dataFolder);
      if (!outcome.ok) return outcome;
      settings.set({
        connection: backend.connection,
        ...(chosenFolder === backend.dataFolder && { dataFolder: chosenFolder }),
      });
      // Another window still holds the old server's token, which must not reach the new one.
      for (const other of BrowserWindow.getAllWindows()) if (other !== window) other.reload();
      return outcome;
    },

    testServer,
    createAdministrator: (form) => backend.ask('createAdministrator', form),
    beginRecovery: (language) => backend.ask('beginRecovery', language),
    finishRecovery: (form) => backend.ask('finishRecovery', form),
    readSecret: (name) => (backend.connection ? vault.read(name, backend.account) : null),

    async writeSecret({ name, value }, window) {
      const place = await vault.write(name, backend.account, value);
      if (name === 'token') tellOthers(window.webContents, 'token', value);
      return place;
    },

    readPreferences: () => settings.get('preferences'),
    savePreferences(preferences, window) {
      settings.set({ preferences });
      tellOthers(window.webContents, 'preferences', preferences);
    },

    saveFile: files.save,
    revealSavedFile: files.reveal,
    setFullscreen: (on, window) => window.setFullScreen(on),
    openKiosk: () => windows.openKiosk(),
    notify: (notice, window) => notify(notice, () => openNotification(window, notice.id)),
  };
}
