import { ExportOutlined } from '@ant-design/icons';
import logo from '@resources/logo.svg';
import { Drawer, Menu, type MenuProps } from 'antd';
import { memo, useCallback, useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { iconNamed } from '../kit/icons';
import { useAccount } from '../state/account';
import { useT } from '../state/i18n';
import { usePreferences } from '../state/preferences';
import { entryPathOf, type NavItem, type RouteTable } from './routes';
import { useOpenEntry } from './tabs/store';
import './sidebar.css';

function toItems(items: readonly NavItem[], top: boolean): NonNullable<MenuProps['items']> {
  // Siblings have icons all or none, so that their titles line up.
  const withIcons = top || items.some(({ icon }) => icon !== '' && icon !== '#');
  return items.map(({ path, title, icon, external, children }) => {
    const Icon = iconNamed(icon);
    return {
      key: path,
      label: title,
      title,
      icon: withIcons ? <Icon aria-hidden /> : undefined,
      ...(external && { extra: <ExportOutlined aria-hidden /> }),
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

interface MenuOfPagesProps {
  navigation: readonly NavItem[];
  collapsed: boolean;
  selected: string;
  /** The innermost open directory. */
  directory: string | undefined;
  onOpen: (directory: string | undefined) => void;
  onChoose: (path: string) => void;
}

/** antd renders every entry again for any change, which takes as long as a page of rows. */
const MenuOfPages = memo(({ navigation, collapsed, selected, directory, onOpen, onChoose }: MenuOfPagesProps) => {
  const sideTheme = usePreferences((state) => state.sideTheme);
  const items = useMemo(() => toItems(navigation, true), [navigation]);
  const openKeys = directory ? [...(above(navigation, directory) ?? []), directory] : [];

  function onOpenChange(keys: string[]) {
    const closed = openKeys.findIndex((key) => !keys.includes(key));
    onOpen(keys.find((key) => !openKeys.includes(key)) ?? openKeys[closed - 1]);
  }

  return (
    <Menu
      // A menu that changed mode in place would show its open directory as a stray pop-up.
      key={String(collapsed)}
      mode="inline"
      theme={sideTheme === 'theme-dark' ? 'dark' : 'light'}
      inlineCollapsed={collapsed}
      inlineIndent={20}
      items={items}
      selectedKeys={[selected]}
      {...(!collapsed && { openKeys, onOpenChange })}
      onClick={({ key }) => onChoose(key)}
    />
  );
});

export function Sidebar({ routes, collapsed = false }: { routes: RouteTable; collapsed?: boolean }) {
  const t = useT();
  const { factory } = useAccount();
  const openEntry = useOpenEntry(routes);
  const current = entryPathOf(routes, useLocation().pathname);
  const sideTheme = usePreferences((state) => state.sideTheme);
  const sidebarLogo = usePreferences((state) => state.sidebarLogo);
  const directoryOf = (path: string) => above(routes.navigation, path)?.at(-1);

  // What the user opened by hand counts until they go to another page.
  const [opened, setOpened] = useState<{ directory: string | undefined }>();
  const [openedAt, setOpenedAt] = useState(current);
  if (openedAt !== current) {
    setOpenedAt(current);
    setOpened(undefined);
  }
  const onOpen = useCallback((directory: string | undefined) => setOpened({ directory }), []);
  // Within a directory, the highlight follows once the page is on screen.
  const earlier = useDeferredValue(current);

  const company = factory.shortName || t('layout.defaultCompany');
  return (
    <nav className="sidebar" data-theme={sideTheme} aria-label={t('layout.menu')}>
      {sidebarLogo && (
        <Link to={routes.home} className="sidebar-logo" aria-label={t('layout.home')} title={company}>
          <img src={logo} alt="" />
          {!collapsed && <span>{company}</span>}
        </Link>
      )}
      <MenuOfPages
        navigation={routes.navigation}
        collapsed={collapsed}
        selected={directoryOf(earlier) === directoryOf(current) ? earlier : current}
        directory={opened ? opened.directory : directoryOf(current)}
        onOpen={onOpen}
        onChoose={openEntry}
      />
    </nav>
  );
}

interface MenuDrawerProps {
  routes: RouteTable;
  open: boolean;
  setOpen: (open: boolean) => void;
  /** Shown under the menu. */
  tools?: ReactNode;
}

/** The sidebar, where there is no room to keep it open. Going anywhere closes it. */
export function MenuDrawer({ routes, open, setOpen, tools }: MenuDrawerProps) {
  const t = useT();
  const { key } = useLocation();
  useEffect(() => () => setOpen(false), [key, setOpen]);
  return (
    <Drawer
      open={open}
      onClose={() => setOpen(false)}
      placement="left"
      size={tools ? 280 : 211}
      closable={false}
      // The tools include the message badge, which has to keep polling.
      forceRender={!!tools}
      aria-label={t('layout.menu')}
      rootClassName="menu-drawer"
      footer={tools}
    >
      <Sidebar routes={routes} />
    </Drawer>
  );
}
