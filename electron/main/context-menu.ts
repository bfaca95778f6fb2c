import { Menu, type BrowserWindow } from 'electron';
import type { Translate } from '@shared/core/i18n/messages';

type EditRole = 'undo' | 'redo' | 'cut' | 'copy' | 'paste' | 'selectAll';

export const editItem = (t: Translate, role: EditRole, enabled = true) => ({
  role,
  enabled,
  label: t(`desktop.menu.${role}`),
});

/** The right-click menu of text fields and of selected text. */
export function offerEditing(window: BrowserWindow, t: Translate) {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText, editFlags }) => {
    if (!isEditable && !selectionText) return;
    const copy = editItem(t, 'copy', editFlags.canCopy);
    const items = isEditable
      ? [
          editItem(t, 'cut', editFlags.canCut),
          copy,
          editItem(t, 'paste', editFlags.canPaste),
          editItem(t, 'selectAll', editFlags.canSelectAll),
        ]
      : [copy];
    Menu.buildFromTemplate(items).popup({ window });
  });
}
