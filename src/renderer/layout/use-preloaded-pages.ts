import { useEffect } from 'react';
import { host } from '../host/current';
import type { RouteTable } from './routes';

/** The home page comes first. */
const headStart = 1000;

/**
 * Loads the pages' code while the user does nothing. Only from the app's own disk: a browser would never ask again for
 * a script that it lost to a break in the network.
 */
export function usePreloadedPages({ pages }: RouteTable) {
  useEffect(() => {
    if (!host.desktop) return undefined;
    const waiting = [...pages];
    async function loadNext() {
      await waiting.shift()?.Page.preload?.();
      if (waiting.length > 0) requestIdleCallback(() => void loadNext());
    }
    const timer = setTimeout(() => requestIdleCallback(() => void loadNext()), headStart);
    return () => {
      clearTimeout(timer);
      waiting.length = 0;
    };
  }, [pages]);
}
