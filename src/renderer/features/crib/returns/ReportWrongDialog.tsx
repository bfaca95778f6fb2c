import { Select } from 'antd';
import { slots, type SlotRow } from '@shared/stock/slots';
import { wrongItems, wrongItemSources } from '@shared/crib/wrong-items';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { SlotLead } from '@renderer/features/stock/ledger/SlotLead';
import { TakersDialog } from './TakersDialog';

export function ReportWrongDialog({ slot }: { slot: SlotRow }) {
  const t = useT();
  const { show } = usePage();
  const contents = useRead(slots.contents, { id: slot.id }).data;
  const inSlot = contents?.tools.map(({ code }) => ({ value: code }));
  const source = slot.available === 0 && slot.planned > 0 ? 'prefill' : 'slot';
  return (
    <DialogForm
      compact
      route={wrongItems.report}
      title={t('action.reportWrong')}
      okText={t('returns.reportAndBlock')}
      lead={
        <>
          <SlotLead slot={slot} />
          <div className="muted">{t('returns.reportHint')}</div>
        </>
      }
      initial={{ slotId: slot.id, source, quantity: source === 'slot' ? slot.available : slot.planned }}
      toInput={(values) => (values.codes?.length ? { ...values, quantity: values.codes.length } : values)}
      fields={(field, values) => [
        slot.planned > 0 && field.choice('source', wrongItemSources),
        !values.codes?.length && field.number('quantity', { min: 1, hint: t('returns.latestMeant') }),
        contents?.marked &&
          field.custom('codes', <Select mode="tags" options={values.source === 'slot' ? inSlot : []} />),
        field.note('note', { label: t('returns.whatIsWrong') }),
      ]}
      success={({ place }) => t('returns.reported', { place })}
      onDone={({ takers, place }) => takers.length > 0 && show(<TakersDialog slotId={slot.id} slotName={place} />)}
    />
  );
}
