import { MenuFoldOutlined, MenuUnfoldOutlined } from '@ant-design/icons';
import { Breadcrumb } from 'antd';
import { useLocation } from 'react-router-dom';
import { useT } from '../../state/i18n';
import { pageAt, type RouteTable } from '../routes';
import { IconButton } from './IconButton';
import { Tools } from './Tools';

interface Props {
  routes: RouteTable;
  sidebarOpen: boolean;
  onToggleSidebar: () => void;
}

export function Navbar({ routes, sidebarOpen, onToggleSidebar }: Props) {
  const t = useT();
  const page = pageAt(routes, useLocation().pathname);
  const titles = page ? [...page.trail, page.title].filter(Boolean) : [];
  return (
    <div className="navbar">
      <IconButton
        label={t(sidebarOpen ? 'layout.closeSidebar' : 'layout.openSidebar')}
        icon={sidebarOpen ? <MenuFoldOutlined /> : <MenuUnfoldOutlined />}
        onClick={onToggleSidebar}
      />
      <Breadcrumb
        className="navbar-trail"
        aria-label={t('layout.breadcrumb')}
        items={titles.map((title) => ({ title }))}
      />
      <Tools routes={routes} />
    </div>
  );
}
