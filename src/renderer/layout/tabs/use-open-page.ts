import { useNavigate } from 'react-router-dom';
import { pageAt, type RouteTable } from '../routes';
import { hrefOf, resuming, tabAt } from './store';

/** Goes to a page's tab as it was left, or opens one. An external link opens in a new window. */
export function useOpenPage(routes: RouteTable): (path: string) => void {
  const navigate = useNavigate();
  return (path) => {
    if (!path.startsWith('/')) return void window.open(path, '_blank', 'noopener');
    const tab = tabAt(path);
    void (tab
      ? navigate(hrefOf(tab.location), { state: resuming })
      : navigate(path + (pageAt(routes, path)?.search ?? '')));
  };
}
