import { Button, Select, Table } from 'antd';
import { wrongItems, wrongItemSources, type Taker } from '@shared/crib/returns';
import { slots, type SlotRow } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose, usePage } from '@renderer/kit/page-context';
import { NameIn } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { SlotLead } from '@renderer/features/stock/cabinets/slot-text';

/** Who may be cutting with the wrong tool. */
export function TakersDialog({ slotId, slotName }: { slotId: number; slotName: string }) {
  const t = useT();
  const close = useClose();
  const query = useRead(wrongItems.takers, { id: slotId });
  const column = (key: keyof Taker) => ({ key, dataIndex: key, title: t.field('returns', key) });
  return (
    <Dialog
      title={t('returns.takersOf', { slot: slotName })}
      width={720}
      footer={<Button onClick={close}>{t('kit.closeSheet')}</Button>}
    >
      <div className="dialog-lead">{t('returns.takersHint')}</div>
      <Loaded query={query}>
        {(takers) => (
          <Table<Taker>
            size="small"
            rowKey="id"
            dataSource={takers}
            pagination={{ pageSize: 8, hideOnSinglePage: true, showSizeChanger: false }}
            locale={{ emptyText: t('returns.noTakers') }}
            columns={[
              { ...column('holderName'), render: (_, taker) => <NameIn row={taker} field="holderName" /> },
              column('takenAt'),
              {
                ...column('machineName'),
                render: (name, taker) => (name ? <NameIn row={taker} field="machineName" /> : '-'),
              },
              { ...column('quantity'), align: 'right' },
              { ...column('stillOut'), align: 'right' },
            ]}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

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
