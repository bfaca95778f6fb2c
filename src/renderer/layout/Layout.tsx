import { FullscreenExitOutlined } from '@ant-design/icons';
import { Alert } from 'antd';
import { useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { SignInAgain } from '@renderer/features/system/account/SignInAgain';
import { ThisPcDrawer } from '@renderer/features/system/desktop/ThisPcDrawer';
import { host } from '../host/current';
import { deviceClass, useIsMobile } from '../kit/device';
import { leaveFullscreen, useFullscreen, useFullscreenRule, useIsBoard } from '../kit/fullscreen';
import { useColumnChoices } from '../kit/list/use-columns';
import { strip } from '../kit/notices';
import { useT } from '../state/i18n';
import { setPreferences, usePreferences } from '../state/preferences';
import { useSession } from '../state/session';
import { ClockBanner } from './ClockBanner';
import { HandheldBar } from './HandheldBar';
import { IconButton } from './navbar/IconButton';
import { Navbar, Tools } from './navbar/Navbar';
import type { RouteTable } from './routes';
import { MenuDrawer, Sidebar } from './Sidebar';
import { TabBar } from './tabs/TabBar';
import { TabPanes } from './tabs/TabPanes';
import { useScansAnywhere } from './use-scans-anywhere';
import { VersionBanner } from './VersionBanner';
import './layout.css';
import './mobile.css';

/** The home page comes first. */
const headStart = 1000;

/**
 * Loads the pages' code while the user does nothing. Only from the app's own disk: a browser would never ask again for
 * a script that it lost to a break in the network.
 */
function usePreloadedPages({ pages }: RouteTable) {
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

export function Layout({ routes }: { routes: RouteTable }) {
  const t = useT();
  const sidebarOpen = usePreferences((state) => state.sidebarOpen);
  const tagsView = usePreferences((state) => state.tagsView);
  const fixedHeader = usePreferences((state) => state.fixedHeader);
  const offline = useSession((state) => state.offline);
  const expired = useSession((state) => state.expired);
  const isMobile = useIsMobile();
  const { isFullscreen } = useFullscreen();
  const isBoard = useIsBoard();
  useFullscreenRule();
  usePreloadedPages(routes);
  useScansAnywhere();
  // Asked for at once, so that no list waits for them or first shows other columns.
  useColumnChoices();
  // Apart from the preference, so that a window that was narrow for a while gets its sidebar back as it was.
  const [drawerOpen, setDrawerOpen] = useState(false);

  const isHandheld = deviceClass !== 'pc';
  const hasHeader = !isHandheld && !(isFullscreen && isBoard);
  const hasBar = isHandheld && !(isFullscreen && isBoard);
  const hasSidebar = hasHeader && !isMobile;
  const hasDrawer = isHandheld || (hasHeader && isMobile);
  return (
    <div
      className="layout"
      data-device={deviceClass}
      data-sidebar={!hasSidebar ? 'none' : sidebarOpen ? 'open' : 'closed'}
      data-header={hasBar ? 'navbar' : !hasHeader ? 'none' : tagsView ? 'tabs' : 'navbar'}
    >
      {hasSidebar && <Sidebar routes={routes} collapsed={!sidebarOpen} />}
      <div className="layout-column">
        {hasHeader && (
          <header className="layout-header" data-fixed={fixedHeader}>
            <Navbar
              routes={routes}
              sidebarOpen={isMobile ? drawerOpen : sidebarOpen}
              onToggleSidebar={() => (isMobile ? setDrawerOpen(true) : setPreferences({ sidebarOpen: !sidebarOpen }))}
            />
            {tagsView && <TabBar routes={routes} />}
            <ClockBanner />
            <VersionBanner />
          </header>
        )}
        {hasBar && <HandheldBar routes={routes} onOpenMenu={() => setDrawerOpen(true)} />}
        {!hasHeader && <ClockBanner />}
        {hasBar && <VersionBanner />}
        {expired && <SignInAgain />}
        {offline &&
          createPortal(
            <Alert className="connection-banner" banner type="warning" title={t('layout.offline')} />,
            strip,
          )}
        <TabPanes routes={routes} />
      </div>
      <ThisPcDrawer />
      {hasDrawer && (
        <MenuDrawer
          routes={routes}
          open={drawerOpen}
          setOpen={setDrawerOpen}
          tools={isHandheld && <Tools routes={routes} />}
        />
      )}
      {isFullscreen && !hasBar && (
        <IconButton
          className="fullscreen-exit"
          type="default"
          shape="circle"
          size="large"
          label={t('layout.exitFullscreen')}
          icon={<FullscreenExitOutlined />}
          onClick={leaveFullscreen}
        />
      )}
    </div>
  );
}
