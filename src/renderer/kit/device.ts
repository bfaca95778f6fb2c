import { useSyncExternalStore } from 'react';

function classOf({ userAgent, maxTouchPoints }: Navigator) {
  if (/iPhone|iPod|Mobi/.test(userAgent) && !userAgent.includes('iPad')) return 'phone';
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  if (/iPad|Android|Tablet;/.test(userAgent) || (userAgent.includes('Macintosh') && maxTouchPoints > 1))
    return 'tablet';
  return 'pc';
}

/** What kind of machine this is, whatever the size of its window. */
export const deviceClass = classOf(navigator);

const mobileWidth = matchMedia('not all and (min-width: 992px)');

function subscribe(onChange: () => void) {
  mobileWidth.addEventListener('change', onChange);
  return () => mobileWidth.removeEventListener('change', onChange);
}

/** Whether the window is too narrow for a sidebar. mobile.css has the same limit. */
export const useIsMobile = () => useSyncExternalStore(subscribe, () => mobileWidth.matches);
