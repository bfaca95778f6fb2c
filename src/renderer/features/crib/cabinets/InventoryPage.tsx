import { Link } from 'react-router-dom';
import { slots } from '@shared/crib/slots';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';
import { useSlotActions } from './slot-actions';

export default function InventoryPage() {
  const t = useT();
  const slotActions = useSlotActions();
  return (
    <ListPage
      source={slots.list}
      exportRoute={slots.export}
      cells={{
        cabinetName: (slot) => (
          <Link to={`${cribLinks.slots.path}?cabinetId=${slot.cabinetId}`}>{slot.cabinetName}</Link>
        ),
      }}
      rowActions={(slot) => slotActions([slot])}
      emptyHint={t('slot.noCabinet')}
    />
  );
}
