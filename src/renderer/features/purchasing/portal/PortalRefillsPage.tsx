import { portalRefills } from '@shared/purchasing/portal';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { PortalList } from './PortalList';
import { RefillDrawer } from './RefillDrawer';

export default function PortalRefillsPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <PortalList
      of={portalRefills}
      rowActions={({ id, open, mine }) => [
        {
          label: t(open && mine ? 'workOrder.perform' : 'workOrder.details'),
          run: () => show(<RefillDrawer id={id} />),
        },
      ]}
      emptyHint={t('workOrder.emptyForReceiver')}
    />
  );
}
