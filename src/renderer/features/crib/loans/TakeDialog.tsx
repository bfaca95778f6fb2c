import { Select } from 'antd';
import { slots, type SlotRow } from '@shared/stock/slots';
import { toolConditions } from '@shared/stock/tool-flow';
import { tools } from '@shared/crib/tools';
import { lookups } from '@shared/system/lookups';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { purposeFields } from '../counter/purpose-fields';
import { SlotLead } from '@renderer/features/stock/ledger/SlotLead';

export function TakeDialog({ slot }: { slot: SlotRow }) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const { marked = false, tools: pieces = [] } = useRead(slots.contents, { id: slot.id }).data ?? {};
  const conditions = [...new Set(pieces.map(({ condition }) => condition))];

  return (
    <DialogForm
      compact
      route={tools.take}
      title={t('action.take')}
      okText={t('action.take')}
      lead={<SlotLead slot={slot} />}
      initial={{ slotId: slot.id, quantity: 1 }}
      fields={(field, values) => [
        field.number('quantity'),
        marked &&
          field.custom(
            'codes',
            <Select
              mode="multiple"
              placeholder={t('tool.oldest')}
              options={pieces.map(({ code }) => ({ value: code, label: code }))}
            />,
          ),
        !marked && conditions.length > 1 && field.choice('condition', toolConditions, { only: conditions, wide: true }),
        can('cutter:tool:onBehalf') && field.picker('userId', lookups.users, { placeholder: user.nickName }),
        ...purposeFields(field, values),
      ]}
      success={({ tools: taken, place }) =>
        t(marked ? 'tool.takenCodes' : 'tool.taken', {
          count: taken.length,
          place,
          codes: taken.map(({ code }) => code).join(', '),
        })
      }
    />
  );
}
