import { createContext, useContext, useEffect } from 'react';
import { matchPath, useLocation } from 'react-router-dom';
import { host } from '../host/current';
import { feedback } from '../state/feedback';
import { translate } from '../state/i18n';
import { useWindowState } from '../state/window';
import { deviceClass } from './device';

/** The pages that may go full screen on a PC. On a phone or tablet any page may. */
export const FullscreenPaths = createContext<readonly string[]>([]);

export function useIsBoard() {
  const { pathname } = useLocation();
  return useContext(FullscreenPaths).some((path) => matchPath(path, pathname));
}

const useAllowed = () => useIsBoard() || deviceClass !== 'pc';

async function setFullscreen(on: boolean) {
  // A browser may also refuse, as it does inside another site's frame.
  if (await host.setFullscreen(on).catch(() => false)) useWindowState.setState({ isFullscreen: on });
  else if (on) feedback().message.warning({ key: 'fullscreen', content: translate('layout.browserUnsupported') });
}

export function leaveFullscreen() {
  if (useWindowState.getState().isFullscreen) void setFullscreen(false);
}

/** Whether the page fills the screen, and a switch that says why when it cannot. */
export function useFullscreen() {
  const allowed = useAllowed();
  const isFullscreen = useWindowState((state) => state.isFullscreen) && allowed;
  function toggle() {
    if (allowed) void setFullscreen(!isFullscreen);
    else feedback().message.warning({ key: 'fullscreen', content: translate('layout.pageUnsupported') });
  }
  return { isFullscreen, toggle };
}

/** On a PC only the boards go full screen, and only until Escape or another page. */
export function useFullscreenRule() {
  const { pathname } = useLocation();
  const page = deviceClass === 'pc' ? pathname : 'any';
  useEffect(() => leaveFullscreen, [page]);

  // The window manager can start it too.
  const allowed = useAllowed();
  const forbidden = useWindowState((state) => state.isFullscreen) && !allowed;
  useEffect(() => {
    if (forbidden) leaveFullscreen();
  }, [forbidden]);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key === 'F11') event.preventDefault();
      if (event.key === 'Escape' && !event.isComposing) leaveFullscreen();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
}
