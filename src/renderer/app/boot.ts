import { pickLanguage } from '@shared/core/i18n/languages';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { identifyBackend } from '../api/backend';
import { followLanguage } from '../api/language';
import { queryClient } from '../api/queries';
import { host } from '../host/current';
import { applyLanguage, translate, useLanguage } from '../state/i18n';
import { usePreferences } from '../state/preferences';
import { onSittingEnd, useSession } from '../state/session';
import { useWindowState } from '../state/window';

/** Shows how far the database's check is. It does without React, since the console is drawn only after the check. */
function followCheck(desktop: DesktopApi) {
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

/** Loads what the first screen depends on, and follows what other windows change. */
export async function boot() {
  const [desktop = null, token] = await Promise.all([
    host.desktop?.getState('atOnce'),
    host.readToken(),
    host.readPreferences().then((preferences) => {
      usePreferences.setState(preferences);
      return applyLanguage(preferences.language ?? pickLanguage(navigator.languages));
    }),
  ]);
  useWindowState.setState({ desktop });
  useSession.setState({ token });
  if (host.desktop) followCheck(host.desktop);
  const started = host.desktop?.getState().then((state) => useWindowState.setState({ desktop: state }));
  // Only the sign-in form is drawn while the embedded server is still starting.
  if (token || !desktop?.connection || desktop.window !== 'console' || location.pathname === '/connect') await started;
  if (!desktop || desktop.connection) void identifyBackend();

  // Nothing that one user loaded is shown to the next.
  onSittingEnd(() => queryClient.clear());

  host.listen({
    token: (changed) =>
      useSession.setState(({ unattended }) =>
        unattended ? { userToken: changed } : { token: changed, expired: false },
      ),
    fullscreen: (isFullscreen) => useWindowState.setState({ isFullscreen }),
    preferences(preferences) {
      usePreferences.setState(preferences);
      if (preferences.language && preferences.language !== useLanguage.getState().language)
        void followLanguage(preferences.language);
    },
  });
}
