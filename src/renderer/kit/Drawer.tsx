import { Drawer as AntDrawer, type DrawerProps } from 'antd';
import type { ReactNode } from 'react';
import type { Access } from '@shared/core/api/route';
import { useCan } from '../state/account';
import { useShowing } from '../state/showing';
import { useClose, usePage } from './page-context';

/** A record's details, opened with `usePage().show`. Nothing is typed here, so Escape and a click outside do close it. */
export function Drawer(props: DrawerProps) {
  const { container } = usePage();
  const close = useClose();
  const showing = useShowing();
  return (
    <AntDrawer
      open
      size={560}
      getContainer={container}
      keyboard={showing}
      focusable={{ trap: showing }}
      onClose={close}
      {...props}
    />
  );
}

interface DrawerLinkProps {
  permission: Access;
  drawer: ReactNode;
  children: ReactNode;
}

/** Text that opens a drawer. Those who may not see the drawer get plain text. */
export function DrawerLink({ permission, drawer, children }: DrawerLinkProps) {
  const { show } = usePage();
  return useCan()(permission) ? (
    <button type="button" className="text-link" onClick={() => show(drawer)}>
      {children}
    </button>
  ) : (
    <>{children}</>
  );
}
