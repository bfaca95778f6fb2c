import type { DesktopApi } from '@shared/system/desktop/ipc';
import { translate } from '../state/i18n';

/** Shows how far the database's check is. It does without React, since the console is drawn only after the check. */
export function followCheck(desktop: DesktopApi) {
  const panel = Object.assign(document.createElement('label'), { className: 'check-progress' });
  const text = document.createElement('span');
  const bar = Object.assign(document.createElement('progress'), { max: 100 });
  panel.append(text, bar);
  desktop.on('checking', (percent) => {
    if (percent === null) return panel.remove();
    text.textContent = translate('desktop.checking');
    // SQLite does not say how far its own part is.
    if (percent < 100) bar.value = percent;
    else bar.removeAttribute('value');
    if (!panel.isConnected) document.body.append(panel);
  });
}
