import { BrowserWindow, dialog } from 'electron';
import log from 'electron-log/main';
import type { Message } from '@shared/core/i18n/messages';
import { isLostDatabase, type Outcome } from '@shared/system/desktop/ipc';
import { authorize, type Backend } from './backend';
import { askInOwnProcess } from './embedded-server';
import type { IpcHandlers } from './ipc-gateway';
import type { Vault } from './vault';

interface Parts {
  backend: Backend;
  vault: Vault;
  /** Leaves a message for the console's next load. */
  announce: (notice: Message) => void;
}

export function restoreHandlers({
  backend,
  vault,
  announce,
}: Parts): Pick<IpcHandlers, 'lastGoodBackup' | 'restoreBackup'> {
  async function mayRestore(): Promise<Outcome> {
    const started = await backend.started();
    if (started?.ok !== false) return authorize(backend, vault, 'system:backup:restore');
    // With no database there is nobody to sign in as. Any other failed start is no way round the permission.
    return isLostDatabase(started.failure) ? { ok: true, value: null } : started;
  }

  async function whoRestores() {
    const token = await vault.read('token', backend.account);
    const user = token && (await backend.started())?.ok ? await backend.ask('userOf', token) : undefined;
    return user?.ok ? user.value : 'desktop app';
  }

  async function chooseFile(window: BrowserWindow) {
    const options = { defaultPath: backend.dataFolder, properties: ['openFile' as const] };
    const [path] = (await dialog.showOpenDialog(window, options)).filePaths;
    return path ? { path } : undefined;
  }

  return {
    async lastGoodBackup() {
      const outcome = backend.hosted && (await askInOwnProcess('lastGoodBackup', backend.hosted));
      if (outcome?.ok === false) log.warn('The backups could not be read:', outcome.failure);
      return outcome?.ok ? outcome.value : null;
    },

    async restoreBackup(name, window) {
      const { hosted } = backend;
      if (!hosted) return { ok: false, failure: { key: 'desktop.error.notHosted' } };
      const allowed = await mayRestore();
      if (!allowed.ok) return allowed;
      const backup = name === null ? await chooseFile(window) : { name };
      if (!backup) return 'cancelled';

      const actorName = await whoRestores();
      const outcome = await backend.whileStopped(hosted, () =>
        askInOwnProcess('restore', { ...hosted, backup, actorName }),
      );
      log.info('Restore of', backup, outcome.ok ? { kept: outcome.value.kept } : outcome.failure);
      if (!outcome.ok) return outcome;

      // A restore signs everyone out.
      await vault.write('token', backend.account, null);
      const { kept, lost, review } = outcome.value;
      const listed = lost === null ? 'partial' : lost > 0 ? 'lost' : 'accessKept';
      const next: Message = { key: `desktop.restore.${review ? 'review' : listed}`, params: { lost: lost ?? 0 } };
      announce({ key: kept ? 'desktop.restore.doneKept' : 'desktop.restore.done', params: { kept: kept ?? '', next } });
      // After the answer has gone out.
      setImmediate(() => BrowserWindow.getAllWindows().forEach((each) => each.reload()));
      return outcome;
    },
  };
}
