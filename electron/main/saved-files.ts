import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, shell, type BrowserWindow } from 'electron';
import type { IpcInput, Outcome, SaveResult } from '@shared/system/desktop/ipc';
import { safeFileName, writeSafely } from './safe-write';
import type { Settings } from './settings';

/** The page can ask to open what it saved, so it may not save a kind of file that would run. */
const extensions = ['.xlsx', '.xls', '.csv', '.png', '.jpg', '.pdf'];

/** Saves files where the user says. A page knows a saved file only by a number. */
export function savedFiles(settings: Settings) {
  const paths: string[] = [];

  function save({ suggestedName, bytes }: IpcInput<'saveFile'>, window: BrowserWindow): Promise<SaveResult> {
    const suggested = safeFileName(suggestedName);
    const extension = extensions.find((known) => suggested.toLowerCase().endsWith(known)) ?? '.xlsx';
    return saveAs(suggested, extension, bytes, window);
  }

  async function saveAs(
    suggested: string,
    extension: string,
    bytes: Uint8Array,
    window: BrowserWindow,
  ): Promise<SaveResult> {
    const withExtension = (name: string) => (extname(name).toLowerCase() === extension ? name : name + extension);
    const folder =
      [settings.get('exportFolder'), app.getPath('documents')].find((path) => path && existsSync(path)) ??
      app.getPath('home');

    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: join(folder, withExtension(suggested)),
      filters: [{ name: `*${extension}`, extensions: [extension.slice(1)] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return { status: 'cancelled' };

    const file = withExtension(filePath);
    // The dialog asked about replacing the name as typed, not this one.
    if (file !== filePath && existsSync(file))
      return { status: 'failed', failure: { key: 'desktop.error.saveExists', params: { file: basename(file) } } };
    const failure = await writeSafely(file, bytes);
    if (failure) return { status: 'failed', failure };

    settings.set({ exportFolder: dirname(file) });
    return { status: 'saved', id: paths.push(file) - 1, name: basename(file) };
  }

  async function reveal({ id, how }: IpcInput<'revealSavedFile'>): Promise<Outcome> {
    const file = paths[id];
    if (!file || !existsSync(file)) return { ok: false, failure: { key: 'desktop.error.fileGone' } };
    const cause = how === 'open' ? await shell.openPath(file) : shell.showItemInFolder(file);
    return cause
      ? { ok: false, failure: { key: 'desktop.error.cannotOpen', params: { cause } } }
      : { ok: true, value: null };
  }

  return { save, saveAs, reveal };
}

export type SavedFiles = ReturnType<typeof savedFiles>;
