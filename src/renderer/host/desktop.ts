import type { DesktopApi } from '@shared/system/desktop/ipc';
import type { Host, Remembered } from './host';
import { showThisPc } from './this-pc';

const notifications = new Map<number, Record<'onClick' | 'onFailure', () => void>>();

export const desktopHost = (desktop: DesktopApi): Host => ({
  desktop,
  readPreferences: () => desktop.readPreferences(),
  savePreferences: (preferences) => desktop.savePreferences(preferences),
  readToken: () => desktop.readSecret('token'),
  saveToken: (value) => desktop.writeSecret({ name: 'token', value }),
  readRemembered: async () => JSON.parse((await desktop.readSecret('remembered')) ?? 'null') as Remembered | null,
  async saveRemembered(remembered) {
    await desktop.writeSecret({ name: 'remembered', value: remembered && JSON.stringify(remembered) });
  },
  saveFile: (suggestedName, bytes) => desktop.saveFile({ suggestedName, bytes }),
  setFullscreen: (on) => desktop.setFullscreen(on).then(() => true),
  mayNotify: () => 'yes',
  askToNotify: () => Promise.resolve(),
  notify(notice, onClick, onFailure) {
    notifications.set(notice.id, { onClick, onFailure });
    return desktop.notify(notice);
  },
  listen(events) {
    desktop.on('notificationClicked', (id) => notifications.get(id)?.onClick());
    desktop.on('notificationFailed', (id) => notifications.get(id)?.onFailure());
    desktop.on('showThisPc', showThisPc);
    desktop.on('token', events.token);
    desktop.on('preferences', events.preferences);
    desktop.on('fullscreen', events.fullscreen);
  },
});
