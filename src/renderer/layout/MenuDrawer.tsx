import { Drawer } from 'antd';
import { useEffect, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { useT } from '../state/i18n';
import type { RouteTable } from './routes';
import { Sidebar } from './Sidebar';

interface Props {
  routes: RouteTable;
  open: boolean;
  setOpen: (open: boolean) => void;
  /** Shown under the menu. */
  tools?: ReactNode;
}

/** The sidebar, where there is no room to keep it open. Going anywhere closes it. */
export function MenuDrawer({ routes, open, setOpen, tools }: Props) {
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
