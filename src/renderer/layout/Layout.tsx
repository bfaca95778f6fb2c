import { Alert } from 'antd';
import { useLocation } from 'react-router-dom';
import { useT } from '../state/i18n';
import { usePreferences } from '../state/preferences';
import { useSession } from '../state/session';
import { useWindowState } from '../state/window';
import { Navbar } from './Navbar';
import { pageAt, type RouteTable } from './routes';
import { Sidebar } from './Sidebar';
import { TabBar } from './tabs/TabBar';
import { TabPanes } from './tabs/TabPanes';
import './layout.css';

export function Layout({ routes }: { routes: RouteTable }) {
  const t = useT();
  const { pathname } = useLocation();
  const sidebarOpen = usePreferences((state) => state.sidebarOpen);
  const isFullscreen = useWindowState((state) => state.isFullscreen);
  const offline = useSession((state) => state.offline);

  const page = pageAt(routes, pathname);
  return (
    <div
      className="layout"
      data-sidebar={isFullscreen ? 'none' : sidebarOpen ? 'open' : 'closed'}
      data-header={isFullscreen ? 'none' : 'tabs'}
    >
      {!isFullscreen && <Sidebar routes={routes} collapsed={!sidebarOpen} />}
      <div className="layout-column">
        {!isFullscreen && (
          <header className="layout-header">
            <Navbar page={page} />
<TabBar routes={routes} />
          </header>
        )}
        {offline && <Alert className="connection-banner" banner type="warning" title={t('layout.offline')} />}
        <TabPanes routes={routes} />
      </div>
    </div>
  );
}
