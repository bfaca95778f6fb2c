import { Drawer as AntDrawer, type DrawerProps } from 'antd';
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
