import { Menu, type MenuProps } from 'antd';
import { useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import logo from '@resources/logo.svg';
import { useAccount } from '../state/account';
import { useT } from '../state/i18n';
import { iconNamed } from './icons';
import type { NavItem, RouteTable } from './routes';

function toItems(items: readonly NavItem[], top: boolean): NonNullable<MenuProps['items']> {
  return items.map(({ path, title, icon, children }) => {
    const Icon = iconNamed(icon);
    return {
      key: path,
      label: title,
      title,
      icon: top ? <Icon aria-hidden /> : undefined,
      children: children && toItems(children, false),
    };
  });
}

/** The paths of the directories above a page. */
function above(items: readonly NavItem[], path: string): string[] | undefined {
  for (const item of items) {
    if (item.path === path) return [];
    const below = item.children && above(item.children, path);
    if (below) return [item.path, ...below];
  }
  return undefined;
}

export function Sidebar({ routes, collapsed }: { routes: RouteTable; collapsed: boolean }) {
  const t = useT();
  const { factory } = useAccount();
  const navigate = useNavigate();
  const { pathname } = useLocation();
  // What the user opened by hand counts until they go to another page.
  const [opened, setOpened] = useState<{ at: string; keys: string[] }>();
  const openKeys = opened?.at === pathname ? opened.keys : (above(routes.navigation, pathname) ?? []);

  function onOpenChange(keys: string[]) {
    const added = keys.find((key) => !openKeys.includes(key));
    setOpened({ at: pathname, keys: added ? [...(above(routes.navigation, added) ?? []), added] : keys });
  }

  return (
    <nav className="sidebar" aria-label={t('layout.menu')}>
      <Link to={routes.home} className="sidebar-logo" aria-label={t('layout.home')}>
        <img src={logo} alt="" />
        {!collapsed && <span>{factory.shortName || t('layout.defaultCompany')}</span>}
      </Link>
      <Menu
        mode="inline"
        theme="dark"
        inlineCollapsed={collapsed}
        inlineIndent={20}
        items={toItems(routes.navigation, true)}
        selectedKeys={[pathname]}
        {...(!collapsed && { openKeys, onOpenChange })}
        onClick={({ key }) => (key.startsWith('/') ? void navigate(key) : window.open(key, '_blank', 'noopener'))}
      />
    </nav>
  );
}
