import { Radio, Select } from 'antd';
import { loading, type Supply } from '@shared/stock/loading';
import type { SlotRow } from '@shared/stock/slots';
import { toolConditions } from '@shared/stock/tool-flow';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ChoiceSelect } from '@renderer/kit/inputs/ChoiceSelect';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '../ledger/posting';
import { ToolLabels } from '../ledger/ToolLabels';
import { Prepared } from '../stores/Prepared';
import { explained, sourceOption } from './source-options';
import { SupplyLead } from './SupplyLead';

const supplier = 0;

/** What the plan awaits, else what fits, as far as the likeliest storeroom can give it. */
function sensibleLoad({ id, planned, room, storerooms: [best] }: Supply) {
  const wanted = planned || room;
  return { slotId: id, storeroomId: best?.id ?? supplier, quantity: Math.min(wanted, best?.quantity ?? wanted) };
}

function LoadForm({ supply, first }: { supply: Supply; first: Supply }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { room, marked, storerooms, productName, specification } = supply;
  const sourceOf = (id: number | null | undefined) => storerooms.find((source) => source.id === id);
  const options = [
    ...storerooms.map((source) => sourceOption(source, t)),
    explained(supplier, t('plan.fromSupplier'), supply.supplierName),
  ];

  return (
    <DialogForm
      compact
      route={loading.load}
      title={t('action.load')}
      okText={t('action.load')}
      lead={<SupplyLead supply={supply} />}
      initial={sensibleLoad(first)}
      toInput={({ storeroomId, condition, codes, price, batch, ...load }) => {
        if (!storeroomId) return { ...load, price, batch };
        const mixed = (sourceOf(storeroomId)?.conditions.length ?? 0) > 1;
        return { ...load, storeroomId, codes, condition: mixed ? condition : null };
      }}
      fields={(field, { storeroomId }) => {
        const source = sourceOf(storeroomId);
        const conditions = source?.conditions.map(({ condition }) => condition) ?? [];
        const anyPiece = t('plan.setAsideFirst');
        return [
          field.custom('storeroomId', <Radio.Group vertical options={options} />, {
            label: t('plan.source'),
            hint: storerooms.length === 0 ? t('plan.noneStored') : undefined,
          }),
          field.number('quantity', { hint: t('plan.room', { room }) }),
          source &&
            marked &&
            field.custom(
              'codes',
              <Select mode="multiple" placeholder={anyPiece} options={source.codes.map((value) => ({ value }))} />,
            ),
          !marked &&
            conditions.length > 1 &&
            field.custom(
              'condition',
              <ChoiceSelect allowClear choices={toolConditions} only={conditions} placeholder={anyPiece} />,
            ),
          !storeroomId &&
            field.money('price', { label: t('stores.field.price'), placeholder: supply.price.toFixed(2) }),
          !storeroomId && field.text('batch', { label: t('stores.field.batch') }),
          can('cutter:movement:backdate') &&
            field.dateTime('occurredAt', { hint: <PostingHint>{t('stores.lateHint')}</PostingHint> }),
        ];
      }}
      success={({ tools, place }) => t('plan.loadedInto', { count: tools.length, place })}
      onDone={({ tools }) => {
        const stored = new Set(first.storerooms.flatMap(({ codes }) => codes));
        const labels = tools.filter(({ code }) => !stored.has(code));
        if (marked && labels.length > 0)
          show(<ToolLabels tools={labels.map(({ code }) => ({ code, productName, specification }))} />);
      }}
    />
  );
}

/** Fills a slot from a storeroom, or with a supplier's new tools. */
export function LoadDialog({ slot }: { slot: Pick<SlotRow, 'id'> }) {
  const t = useT();
  return (
    <Prepared title={t('action.load')} route={loading.supply} input={{ id: slot.id }}>
      {(supply, first) => <LoadForm supply={supply} first={first} />}
    </Prepared>
  );
}
