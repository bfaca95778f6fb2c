import { stockLookups } from '@shared/stock/lookups';
import { storageKinds, tools, type Holding } from '@shared/crib/tools';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/PileLead';

export function ParkDialog({ holding }: { holding: Holding }) {
  const t = useT();
  const can = useCan();
  const { holderId, productId, condition, code, quantity } = holding;
  return (
    <DialogForm
      compact
      route={tools.park}
      title={t('action.park')}
      okText={t('action.park')}
      lead={<PileLead pile={holding} />}
      initial={{ userId: holderId, storage: 'personal', ...(code ? { code } : { productId, condition, quantity }) }}
      fields={(field) => [
        !code && field.number('quantity', { required: true }),
        field.choice('storage', storageKinds, { hint: t('tool.storageHint') }),
        can(stockLookups.slots.parked) &&
          field.picker('slotId', stockLookups.slots.parked, { placeholder: t('tool.anySlot') }),
      ]}
      success={({ tools: parked, place }) => t('tool.parked', { count: parked.length, place })}
    />
  );
}
