import type { SlotRow } from '@shared/crib/slots';
import { loading } from '@shared/crib/loading';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { SlotLead } from '../tools/SlotLead';

export function LoadDialog({ slot }: { slot: SlotRow }) {
  const t = useT();
  const room = slot.maxQty - slot.held;
  return (
    <DialogForm
      compact
      route={loading.load}
      title={t('action.load')}
      okText={t('action.load')}
      lead={<SlotLead slot={slot} />}
      initial={{ slotId: slot.id, quantity: room }}
      fields={(field) => [
        field.number('quantity', { hint: t('tool.room', { room }) }),
        field.money('price', { placeholder: t('tool.cataloguePrice') }),
        field.text('batch'),
      ]}
      success={({ tools: loaded, place }) => t('tool.loaded', { count: loaded.length, place })}
    />
  );
}
