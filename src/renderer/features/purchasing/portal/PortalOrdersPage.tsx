import { portalOrders } from '@shared/purchasing/portal';
import { useT } from '@renderer/state/i18n';
import { PortalList } from './PortalList';

export default function PortalOrdersPage() {
  const t = useT();
  return <PortalList of={portalOrders} emptyHint={t('portal.noOrders')} />;
}
