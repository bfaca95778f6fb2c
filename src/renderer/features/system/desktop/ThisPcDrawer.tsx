import { Drawer } from 'antd';
import { useEffect } from 'react';
import { thisPcHash } from '@shared/system/desktop/this-pc';
import { host } from '@renderer/host/current';
import { useThisPcDrawer } from '@renderer/host/this-pc';
import { ErrorBoundary } from '@renderer/kit/ErrorBoundary';
import { Loading } from '@renderer/kit/Loaded';
import { onDemand } from '@renderer/kit/on-demand';
import { useT } from '@renderer/state/i18n';

const ThisPcSettings = onDemand(() => import('./ThisPcSettings'), <Loading />);

function close() {
  useThisPcDrawer.setState({ open: false });
  if (location.hash === thisPcHash) history.replaceState(history.state, '', location.pathname);
}

/** The desktop app's own settings, opened by `showThisPc`. Nothing in a browser. */
export function ThisPcDrawer() {
  const t = useT();
  const open = useThisPcDrawer((state) => state.open);
  useEffect(() => {
    useThisPcDrawer.setState({ mounted: true });
    return () => useThisPcDrawer.setState({ mounted: false });
  }, []);

  if (!host.desktop) return null;
  return (
    <Drawer open={open} onClose={close} title={t('desktop.pc.title')} size={560} destroyOnHidden>
      <ErrorBoundary onReload={() => location.reload()}>
        <ThisPcSettings desktop={host.desktop} />
      </ErrorBoundary>
    </Drawer>
  );
}
