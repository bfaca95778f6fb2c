import { Radio } from 'antd';
import { loading } from '@shared/stock/loading';
import { stockLookups } from '@shared/stock/lookups';
import { fills } from '@shared/stock/fills';
import type { SlotRow } from '@shared/stock/slots';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { Prepared } from '../stores/Prepared';
import { sourceOption } from './source-options';
import { SupplyLead } from './SupplyLead';

export function FillDialog({ slot }: { slot: Pick<SlotRow, 'id'> }) {
  const t = useT();
  return (
    <Prepared title={t('plan.add')} route={loading.supply} input={{ id: slot.id }}>
      {(supply, first) => (
        <DialogForm
          compact
          route={fills.add}
          title={t('plan.add')}
          lead={<SupplyLead supply={supply} />}
          initial={{ slotIds: [slot.id], quantity: first.room - first.planned, storeroomId: first.storerooms[0]?.id }}
          fields={(field) => [
            field.number('quantity', {
              hint: t(supply.storerooms.length > 0 ? 'plan.room' : 'plan.roomNoneStored', {
                room: supply.room - supply.planned,
              }),
            }),
            supply.storerooms.length > 0 &&
              field.custom(
                'storeroomId',
                <Radio.Group vertical options={supply.storerooms.map((source) => sourceOption(source, t))} />,
                { hint: t('plan.setAsideHint') },
              ),
            field.note('note'),
          ]}
          success={({ quantity, setAside }) => t('plan.added', { quantity, setAside })}
        />
      )}
    </Prepared>
  );
}

export function PlanManyDialog({ slotIds = [] }: { slotIds?: number[] }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={fills.add}
      title={t('plan.add')}
      initial={{ slotIds }}
      fields={(field) => [
        field.picker('slotIds', stockLookups.slots.stock, { multiple: true }),
        field.number('quantity', { label: t('plan.perSlot'), placeholder: t('plan.fillUp') }),
        field.picker('storeroomId', stockLookups.storerooms, {
          placeholder: t('plan.bestStocked'),
          hint: t('plan.setAsideHint'),
        }),
        field.note('note'),
      ]}
      success={({ quantity, setAside }) => t('plan.added', { quantity, setAside })}
    />
  );
}
