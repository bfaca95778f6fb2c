import {
  memo,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  type ComponentType,
  type RefObject,
} from 'react';
import {
  Navigate,
  NavigationType,
  Route,
  Routes,
  UNSAFE_LocationContext as LocationContext,
  useLocation,
  useNavigate,
} from 'react-router-dom';
import { holds } from '@shared/core/permissions';
import { queryClient } from '../../api/queries';
import { host } from '../../host/current';
import { PageFrame } from '../../kit/PageFrame';
import { SavedViews } from '../../kit/saved-views/SavedViews';
import { useAccount } from '../../state/account';
import { ErrorPage } from '../ErrorPage';
import { pageAt, type PageRoute, type RouteTable } from '../routes';
import { hrefOf, nameTab, resetTab, setTabSearch, useTabs, visit, type Tab } from './store';
import { ViewBar } from './ViewBar';

/** The tabs share one scrolling column, so each one's position is noted as it scrolls and put back when it shows. */
function useTabScroll(inside: RefObject<HTMLElement | null>, instance: number | undefined) {
  const positions = useRef(new Map<number | undefined, number>());

  useLayoutEffect(() => {
    const column = inside.current?.closest('.layout-column');
    if (!column) return undefined;
    column.scrollTop = positions.current.get(instance) ?? 0;
    const note = () => positions.current.set(instance, column.scrollTop);
    column.addEventListener('scroll', note, { passive: true });
    return () => column.removeEventListener('scroll', note);
  }, [inside, instance]);
}

const refreshPrefix = '/redirect/';

/** /redirect/PATH opens PATH afresh: its state is dropped and its data is fetched again. */
function Refresh() {
  const location = useLocation();
  const navigate = useNavigate();
  useEffect(() => {
    const pathname = `/${location.pathname.slice(refreshPrefix.length).replace(/^[/\\]+/, '')}`;
    resetTab(pathname);
    void queryClient.invalidateQueries({ refetchType: 'none' });
    void navigate(hrefOf({ ...location, pathname }), { replace: true });
  }, [location, navigate]);
  return null;
}

interface PaneProps {
  tab: Tab;
  pattern: string;
  Page: ComponentType;
  showing: boolean;
}

/** A tab's page sees the tab's own location. `<Routes location>` would too, but draws every open page again at each navigation. */
const Pane = memo(({ tab: { path, location, unsaved }, pattern, Page, showing }: PaneProps) => {
  const ownLocation = useMemo(() => ({ location, navigationType: NavigationType.Pop }), [location]);
  const rename = useCallback((name: string) => nameTab(path, name), [path]);
  const setSearch = useCallback((search: string) => setTabSearch(path, search), [path]);
  const page = useMemo(
    () => (
      <Routes>
        <Route path={pattern} element={<Page />} />
      </Routes>
    ),
    [pattern, Page],
  );
  return (
    <LocationContext value={ownLocation}>
      <PageFrame showing={showing} unsaved={unsaved} rename={rename} onHiddenChange={setSearch}>
        <SavedViews />
        {page}
      </PageFrame>
    </LocationContext>
  );
});

/** A browser asks before it leaves a page with unsaved input. Electron would silently refuse to close instead. */
function useLeaveWarning() {
  useEffect(() => {
    if (host.desktop) return undefined;
    const warn = (event: Event) =>
      useTabs.getState().tabs.some(({ unsaved }) => unsaved.size > 0) && event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, []);
}

/** Every open tab's page. They stay mounted and only the current one shows, which is how each keeps its state. */
export function TabPanes({ routes }: { routes: RouteTable }) {
  const location = useLocation();
  const { pathname } = location;
  const { permissions } = useAccount();
  const tabs = useTabs((state) => state.tabs);
  const main = useRef<HTMLElement>(null);
  const allows = (page: PageRoute | undefined): page is PageRoute =>
    !!page && (!page.permission || holds(permissions, page.permission));

  const current = pageAt(routes, pathname);
  const isPage = allows(current) && !pathname.endsWith('/');
  useLayoutEffect(() => void (isPage && visit(location)), [isPage, location]);
  useTabScroll(main, tabs.find(({ path }) => path === pathname)?.instance);
  useLeaveWarning();

  function otherwise() {
    // Nobody asked for an address: the user has just signed in, or the app's window has just opened.
    const arriving =
      !!(location.state as { arriving?: boolean } | null)?.arriving || (host.desktop && location.key === 'default');
    if (pathname === '/') return <Navigate to={arriving ? routes.start : routes.home} replace />;
    if (pathname.startsWith(refreshPrefix)) return <Refresh />;
    if (pathname.endsWith('/'))
      return <Navigate to={hrefOf({ ...location, pathname: pathname.replace(/(.)\/+$/, '$1') })} replace />;
    if (pathname === '/401' || pathname === '/404') return <ErrorPage status={pathname === '/401' ? '401' : '404'} />;
    if (tabs.some(({ path }) => path === pathname)) return <ErrorPage status="withdrawn" />;
    return <Navigate to={current || routes.builtInPaths.includes(pathname) ? '/401' : '/404'} replace />;
  }

  return (
    <main ref={main}>
      {tabs.map((tab) => {
        const page = pageAt(routes, tab.path);
        const showing = tab.path === pathname;
        return (
          allows(page) &&
          (showing || !page.noCache) && (
            <div key={tab.instance} className={page.entry && 'with-views'}>
              {showing && page.entry && <ViewBar routes={routes} entry={page.entry} current={page.path} />}
              <Pane tab={tab} pattern={page.path} Page={page.Page} showing={showing} />
            </div>
          )
        );
      })}
      {!isPage && otherwise()}
    </main>
  );
}
