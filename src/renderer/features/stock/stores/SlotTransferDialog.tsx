import { Select, type SelectProps } from 'antd';
import { stockLookups } from '@shared/stock/lookups';
import { slots } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import { toolConditions } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ChoiceSelect } from '@renderer/kit/inputs/ChoiceSelect';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '../ledger/posting';

/** Offers the codes in a slot, if its product is marked. */
function CodesInSlot({ slotId, ...select }: SelectProps & { slotId: number }) {
  const { marked, tools = [] } = useRead(slots.contents, { id: slotId }, { quiet: true }).data ?? {};
  const options = marked ? tools.map(({ code }) => ({ value: code })) : [];
  return <Select {...select} mode="multiple" disabled={!marked && !select.value} options={options} />;
}

export function SlotTransferDialog() {
  const t = useT();
  const can = useCan();
  const anyPiece = t('stores.anyPiece');
  return (
    <DialogForm
      compact
      route={stores.transferFromSlot}
      title={t('stores.fromSlot')}
      okText={t('action.transfer')}
      fields={(field, { fromSlotId }) => [
        field.picker('fromSlotId', stockLookups.slots.stock),
        field.number('quantity', { min: 1 }),
        field.custom('condition', <ChoiceSelect allowClear choices={toolConditions} placeholder={anyPiece} />),
        !!fromSlotId &&
          can(slots.contents) &&
          field.custom('codes', <CodesInSlot slotId={fromSlotId} placeholder={anyPiece} />),
        field.picker('storeroomId', stockLookups.storerooms, { label: t('stores.toStoreroom') }),
        field.picker('slotId', stockLookups.slots.unused, { label: t('stores.toSlot') }),
        field.text('note'),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { hint: <PostingHint>{t('stores.lateHint')}</PostingHint> }),
      ]}
      success={({ tools, place }) => t('stores.transferred', { count: tools.length, place })}
    />
  );
}
