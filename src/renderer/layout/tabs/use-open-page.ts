import { useCallback, useLayoutEffect, useRef } from 'react';
import { useNavigate } from 'react-router-dom';
import { pageAt, type RouteTable } from '../routes';
import { hrefOf, resuming, tabAt } from './store';

/** Goes to a page's tab as it was left, or opens one. An external link opens in a new window. */
export function useOpenPage(routes: RouteTable): (path: string) => void {
  // The router makes a new function at every address, which would render the whole menu again.
  const navigate = useNavigate();
  const latest = useRef(navigate);
  useLayoutEffect(() => void (latest.current = navigate));

  return useCallback(
    (path) => {
      if (!path.startsWith('/')) return void window.open(path, '_blank', 'noopener');
      const tab = tabAt(path);
      void (tab
        ? latest.current(hrefOf(tab.location), { state: resuming })
        : latest.current(path + (pageAt(routes, path)?.search ?? '')));
    },
    [routes],
  );
}
