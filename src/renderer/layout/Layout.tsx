import { Alert, Result } from 'antd';
import { Navigate, Route, Routes, useLocation } from 'react-router-dom';
import { PageFrame } from '../kit/PageFrame';
import { useT } from '../state/i18n';
import { usePreferences } from '../state/preferences';
import { useSession } from '../state/session';
import { useWindowState } from '../state/window';
import { Navbar } from './Navbar';
import { pageAt, type RouteTable } from './routes';
import { Sidebar } from './Sidebar';
import './layout.css';

export function Layout({ routes }: { routes: RouteTable }) {
  const t = useT();
  const { pathname } = useLocation();
  const sidebarOpen = usePreferences((state) => state.sidebarOpen);
  const isFullscreen = useWindowState((state) => state.isFullscreen);
  const offline = useSession((state) => state.offline);
  if (pathname === '/') return <Navigate to={routes.home} replace />;

  const page = pageAt(routes, pathname);
  return (
    <div
      className="layout"
      data-sidebar={isFullscreen ? 'none' : sidebarOpen ? 'open' : 'closed'}
      data-header={isFullscreen ? 'none' : 'navbar'}
    >
      {!isFullscreen && <Sidebar routes={routes} collapsed={!sidebarOpen} />}
      <div className="layout-column">
        {!isFullscreen && (
          <header className="layout-header">
            <Navbar page={page} />
          </header>
        )}
        {offline && <Alert className="connection-banner" banner type="warning" title={t('layout.offline')} />}
        <main>
          {page ? (
            <PageFrame key={pathname} showing>
              <Routes>
                <Route path={page.path} element={<page.Page />} />
              </Routes>
            </PageFrame>
          ) : (
            <Result status="warning" title={t('layout.notFound')} />
          )}
        </main>
      </div>
    </div>
  );
}
