import { Menu, Tray, app, nativeImage } from 'electron';
import { lockedRoles } from '@shared/system/desktop/this-pc';
import type { Translate } from '@shared/core/i18n/messages';
import icon from '@resources/icon.png?asset';
import type { Sharing } from './sharing';
import type { Windows } from './windows';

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
