import { MenuOutlined } from '@ant-design/icons';
import { useLocation } from 'react-router-dom';
import { useT } from '../state/i18n';
import { IconButton } from './navbar/IconButton';
import { pageAt, type RouteTable } from './routes';

/** All that a phone or tablet has of the header: the way to the menu, and which page this is. */
export function HandheldBar({ routes, onOpenMenu }: { routes: RouteTable; onOpenMenu: () => void }) {
  const t = useT();
  const page = pageAt(routes, useLocation().pathname);
  return (
    <header className="layout-header handheld-bar" data-fixed>
      <IconButton label={t('layout.openMenu')} icon={<MenuOutlined />} onClick={onOpenMenu} />
      <h1>{page?.title}</h1>
    </header>
  );
}
