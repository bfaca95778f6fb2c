import { MenuFoldOutlined, MenuUnfoldOutlined } from '@ant-design/icons';
import { Breadcrumb, Button } from 'antd';
import { DemoMark } from '../kit/DemoMark';
import { LanguageSelector } from '../kit/LanguageSelector';
import { useT } from '../state/i18n';
import { setPreferences, usePreferences } from '../state/preferences';
import type { PageRoute } from './routes';
import { UserMenu } from './UserMenu';

export function Navbar({ page }: { page: PageRoute | undefined }) {
  const t = useT();
  const sidebarOpen = usePreferences((state) => state.sidebarOpen);
  return (
    <div className="navbar">
      <Button
        type="text"
        aria-label={t(sidebarOpen ? 'layout.closeSidebar' : 'layout.openSidebar')}
        icon={sidebarOpen ? <MenuFoldOutlined /> : <MenuUnfoldOutlined />}
        onClick={() => setPreferences({ sidebarOpen: !sidebarOpen })}
      />
      <Breadcrumb
        className="navbar-trail"
        items={page ? [...page.trail, page.title].map((title) => ({ title })) : []}
      />
      <DemoMark />
      <LanguageSelector />
      <UserMenu />
    </div>
  );
}
