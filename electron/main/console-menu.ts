import { Menu, app, dialog, shell, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { SaveResult } from '@shared/system/desktop/ipc';
import { zoomSteps } from '@shared/system/desktop/this-pc';
import type { Translate } from '@shared/core/i18n/messages';
import { editItem } from './context-menu';
import type { Settings } from './settings';
import type { Sharing } from './sharing';
import type { Windows } from './windows';

interface Parts {
  t: Translate;
  settings: Settings;
  windows: Windows;
  sharing: Sharing;
  logFolder: string;
  saveDiagnostics: (window: BrowserWindow) => Promise<SaveResult>;
}

const separator = { type: 'separator' } as const;

/** The console's menu bar. It has no F11, which would bypass the rule on which pages may go full screen. */
function consoleMenu(window: BrowserWindow, { t, settings, windows, sharing, logFolder, saveDiagnostics }: Parts) {
  const zoomBy = (steps: number) => () => {
    const zoom = settings.get('zoom');
    windows.setZoom(zoomSteps[zoomSteps.indexOf(zoom) + steps] ?? zoom);
  };
  const zoomIn = { label: t('desktop.menu.zoomIn'), click: zoomBy(1) };

  // Native from end to end, since it is wanted most when the page is broken.
  async function diagnose() {
    const result = await saveDiagnostics(window);
    if (result.status === 'failed')
      await dialog.showMessageBox(window, { type: 'error', message: t(result.failure.key, result.failure.params) });
  }

  const about = () =>
    dialog.showMessageBox(window, {
      title: t('desktop.menu.about'),
      message: t('common.appTitle'),
      detail: t('desktop.menu.version', { version: app.getVersion() }),
    });

  const template: MenuItemConstructorOptions[] = [
    {
      label: t('desktop.menu.file'),
      submenu: [
        { label: t('desktop.menu.thisPc'), click: () => windows.showThisPc() },
        separator,
        { label: t('desktop.menu.openKiosk'), click: () => windows.openLocked('kiosk') },
        { label: t('desktop.menu.openCounter'), click: () => windows.openLocked('counter') },
        separator,
        { label: t('desktop.menu.closeWindow'), click: () => window.close() },
        { label: t(sharing.isOn() ? 'desktop.menu.quitSharing' : 'desktop.menu.quit'), click: () => app.quit() },
      ],
    },
    {
      label: t('desktop.menu.edit'),
      submenu: (['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const).map((role) => editItem(t, role)),
    },
    {
      label: t('desktop.menu.view'),
      submenu: [
        { ...zoomIn, accelerator: 'CommandOrControl+=' },
        { ...zoomIn, accelerator: 'CommandOrControl+Plus', visible: false },
        { label: t('desktop.menu.zoomOut'), accelerator: 'CommandOrControl+-', click: zoomBy(-1) },
        { label: t('desktop.menu.actualSize'), accelerator: 'CommandOrControl+0', click: () => windows.setZoom(100) },
        separator,
        // No key: a slip of the finger would lose a half-filled form.
        { label: t('desktop.menu.reload'), click: () => window.reload() },
      ],
    },
    {
      label: t('desktop.menu.help'),
      submenu: [
        { label: t('desktop.menu.saveDiagnostics'), click: () => void diagnose() },
        { label: t('desktop.menu.openLogs'), click: () => void shell.openPath(logFolder) },
        separator,
        { label: t('desktop.menu.about'), click: () => void about() },
      ],
    },
  ];
  return Menu.buildFromTemplate(template);
}

/** Returns what updates the menu bar. It replaces the bar only if that would differ, since doing so closes an open menu. */
export function createConsoleMenu(parts: Parts) {
  const { settings, windows, sharing } = parts;
  let shown = '';
  return function update() {
    const window = windows.console;
    const wanted = [window?.id, settings.get('preferences').language, sharing.isOn()].join();
    if (window && wanted !== shown) window.setMenu(consoleMenu(window, parts));
    shown = wanted;
  };
}
