import {
  FontSizeOutlined,
  FullscreenExitOutlined,
  FullscreenOutlined,
  MenuFoldOutlined,
  MenuUnfoldOutlined,
} from '@ant-design/icons';
import { App, Breadcrumb, Dropdown } from 'antd';
import { memo } from 'react';
import { useLocation } from 'react-router-dom';
import { reminderTotals } from '@shared/production/reminders';
import { sizes } from '@shared/system/preferences';
import { session } from '@shared/system/session';
import { useFullscreen } from '../../kit/fullscreen';
import { LanguageSelector } from '../../kit/LanguageSelector';
import { useAccount } from '@renderer/state/account';
import { useBackend, useIsDemo } from '../../state/backend';
import { useT } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';
import { pageAt, type RouteTable } from '../routes';
import { Search } from '../search/Search';
import { AlarmBell } from './AlarmBell';
import { AppDownload } from './AppDownload';
import { DemoControls } from './DemoControls';
import { IconButton } from './IconButton';
import { MessageBadge } from './MessageBadge';
import { UserMenu } from './UserMenu';
import './navbar.css';

function SizeSelector() {
  const t = useT();
  const { message } = App.useApp();
  const current = usePreferences((state) => state.size);
  const items = sizes.map((size) => ({
    key: size,
    label: t(`layout.size.${size}`),
    onClick() {
      setPreferences({ size });
      message.success({ key: 'size', content: t('layout.size.changed') });
    },
  }));
  return (
    <Dropdown trigger={['click']} menu={{ items, selectedKeys: [current] }}>
      <IconButton label={t('layout.size.title')} icon={<FontSizeOutlined />} />
    </Dropdown>
  );
}

/** The right-hand end of the navbar. A phone or tablet has it in the menu's drawer. */
export const Tools = memo(({ routes }: { routes: RouteTable }) => {
  const t = useT();
  const { isFullscreen, toggle } = useFullscreen();
  const backend = useBackend();
  const isDemo = useIsDemo();
  const isStaff = !useAccount().user.supplierId;
  return (
    <div className="navbar-tools">
      <Search routes={routes} />
      {isDemo && isStaff && <DemoControls />}
      {isStaff && backend.gives(session.info, 'factory') && <AppDownload />}
      {routes.hasRoot && backend.has(reminderTotals) && <MessageBadge />}
      <AlarmBell />
      <IconButton
        label={t(isFullscreen ? 'layout.exitFullscreen' : 'layout.fullscreen')}
        icon={isFullscreen ? <FullscreenExitOutlined /> : <FullscreenOutlined />}
        onClick={toggle}
      />
      <SizeSelector />
      <LanguageSelector />
      <UserMenu routes={routes} />
    </div>
  );
});

interface Props {
  routes: RouteTable;
  sidebarOpen: boolean;
  onToggleSidebar: () => void;
}

export function Navbar({ routes, sidebarOpen, onToggleSidebar }: Props) {
  const t = useT();
  const page = pageAt(routes, useLocation().pathname);
  const titles = page
    ? [...page.trail, page.title].filter((title, index, all) => title && title !== all[index + 1])
    : [];
  return (
    <div className="navbar">
      <IconButton
        label={t(sidebarOpen ? 'layout.closeSidebar' : 'layout.openSidebar')}
        icon={sidebarOpen ? <MenuFoldOutlined /> : <MenuUnfoldOutlined />}
        onClick={onToggleSidebar}
      />
      <div className="navbar-room" data-room-for-notices>
        <Breadcrumb
          className="navbar-trail"
          aria-label={t('layout.breadcrumb')}
          items={titles.map((title) => ({ title }))}
        />
      </div>
      <Tools routes={routes} />
    </div>
  );
}
