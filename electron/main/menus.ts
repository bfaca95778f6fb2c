// The native menus: the right-click menu, the console's menu bar and the tray icon's.
import {
  Menu,
  Tray,
  app,
  dialog,
  nativeImage,
  shell,
  type BrowserWindow,
  type MenuItemConstructorOptions,
} from 'electron';
import { createInstance } from 'i18next';
import icon from '@resources/icon.png?asset';
import { languageOfFile, pickLanguage } from '@shared/core/i18n/languages';
import { i18nextOptions, typedTranslate, type Translate } from '@shared/core/i18n/messages';
import type { SaveResult } from '@shared/system/desktop/ipc';
import { lockedRoles, zoomSteps } from '@shared/system/desktop/this-pc';
import type { Settings } from './settings';
import type { Sharing } from './sharing';
import type { Windows } from './windows';

const files = import.meta.glob<object>('@locales/*/{core,sign-in}.json', { eager: true, import: 'default' });

/** For native menus and dialogs, in the language that the console shows. It has only the texts that load before sign-in. */
export function nativeTranslator(settings: Settings): Translate {
  const i18n = createInstance();
  void i18n.init({ ...i18nextOptions, resources: {} });
  for (const [path, messages] of Object.entries(files))
    i18n.addResourceBundle(languageOfFile(path), 'translation', messages);
  const language = () => settings.get('preferences').language ?? pickLanguage([app.getLocale()]);
  return typedTranslate((key, options) => i18n.t(key, { ...options, lng: language() }));
}

type EditRole = 'undo' | 'redo' | 'cut' | 'copy' | 'paste' | 'selectAll';

const editItem = (t: Translate, role: EditRole, enabled = true) => ({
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

/** At log-on the network often comes up after we do. */
const addressInterval = 10_000;

/** Returns what updates the tray icon, which is there whenever the app has a reason to run without a window. */
export function createTray(t: Translate, windows: Windows, sharing: Sharing) {
  let tray: Tray | undefined;
  let shown = '';

  function statusLines() {
    const { addresses, failure } = sharing.state();
    const waiting = lockedRoles.filter((role) => windows.locked[role].status === 'waiting');
    return [
      ...(failure ? [t(failure.key, failure.params)] : []),
      ...(addresses ?? []).map((address) => t('desktop.tray.sharedAt', { address })),
      ...waiting.map((role) => `${t(`desktop.pc.role.${role}`)}: ${t('desktop.pc.status.waiting')}`),
    ];
  }

  function update() {
    const lines = statusLines();
    const wanted = [sharing.isOn(), t('desktop.tray.open'), ...lines].join();
    if (wanted === shown) return;
    shown = wanted;
    if (!sharing.isOn() && lines.length === 0) {
      tray?.destroy();
      tray = undefined;
      return;
    }
    tray ??= new Tray(nativeImage.createFromPath(icon).resize({ width: 32 })).on('click', () => windows.openConsole());
    tray.setToolTip([t('common.appTitle'), ...lines].join('\n'));
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...lines.map((label) => ({ label, enabled: false })),
        { label: t('desktop.tray.open'), click: () => windows.openConsole() },
        { label: t('desktop.menu.thisPc'), click: () => windows.showThisPc() },
        { type: 'separator' },
        { label: t(sharing.isOn() ? 'desktop.menu.quitSharing' : 'desktop.menu.quit'), click: () => app.quit() },
      ]),
    );
  }

  setInterval(update, addressInterval);
  return update;
}
