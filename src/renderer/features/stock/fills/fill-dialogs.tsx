import { useState } from 'react';
import { Radio, Select } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import type { Translate } from '@shared/core/i18n/messages';
import { deliveries, type AwaitedOrder } from '@shared/stock/deliveries';
import { fills } from '@shared/stock/fills';
import { loading, type Source, type Supply } from '@shared/stock/loading';
import { stockLookups } from '@shared/stock/lookups';
import { whereIs } from '@shared/stock/piles';
import type { SlotRow } from '@shared/stock/slots';
import { toolConditions } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import { useSupplierPrice } from '@renderer/features/catalogue/prices/supplier-price';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ChoiceSelect } from '@renderer/kit/inputs/ChoiceSelect';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useBackdateField } from '../ledger/posting';
import { ToolLabels } from '../ledger/ToolLabels';
import { useConsignedField } from '../stores/consigned-field';
import { costFields, PackedQuantity } from '../stores/delivery-fields';
import { OrderChoice, ordersFor, useAcceptances } from '../stores/ordering';
import { WithFreshData } from '../stores/WithFreshData';

/** Says which slot is being filled, and how full it is. */
function SupplyLead({ supply }: { supply: Supply }) {
  const t = useT();
  const { cabinetName, position, available: onHand, maxQty, planned } = supply;
  return (
    <>
      <strong>{productTitle(supply)}</strong>
      <div className="muted">
        {t(planned > 0 ? 'plan.slotAwaiting' : 'plan.slotLine', { cabinetName, position, onHand, maxQty, planned })}
      </div>
    </>
  );
}

const explained = (value: number, name: string, detail: string) => ({
  value,
  label: (
    <>
      {name} <small className="muted">{detail}</small>
    </>
  ),
});

/** A storeroom as a choice, with what it has for the slot. */
function sourceOption({ id, name, bins, conditions, setAside }: Source, t: Translate) {
  const parts = conditions.map(({ condition, quantity }) => `${t(toolConditions.label(condition))} ${quantity}`);
  if (setAside > 0) parts.push(t('plan.ofWhichSetAside', { setAside }));
  return explained(id, whereIs({ placeName: name, bins }), parts.join(t('common.separator')));
}

export function FillDialog({ slot }: { slot: Pick<SlotRow, 'id'> }) {
  const t = useT();
  return (
    <WithFreshData title={t('plan.add')} route={loading.supply} input={{ id: slot.id }}>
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
    </WithFreshData>
  );
}

export function FillManyDialog({ slotIds = [] }: { slotIds?: number[] }) {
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

const supplier = 0;

/** What the open fill awaits, or else what fits, limited to what the first storeroom holds. */
function suggestedLoad({ id, planned, room, storerooms: [best] }: Supply) {
  const wanted = planned || room;
  return { slotId: id, storeroomId: best?.id ?? supplier, quantity: Math.min(wanted, best?.quantity ?? wanted) };
}

function LoadForm({ supply, first }: { supply: Supply; first: Supply }) {
  const t = useT();
  const backdate = useBackdateField(t('stores.lateHint'));
  const { show } = usePage();
  const consignedField = useConsignedField();
  const { room, marked, storerooms, productName, specification, brandName } = supply;
  const { accepted, asking } = useAcceptances();
  const lineIn = (order?: AwaitedOrder) => order?.lines.find(({ productId }) => productId === supply.productId);
  const orders = useRead(deliveries.awaited, {}, { quiet: true }).data?.filter(lineIn) ?? [];
  const [named, setNamed] = useState<string | null>();
  const listed = useSupplierPrice(supply.productId, named);
  const sourceOf = (id: number | null | undefined) => storerooms.find((source) => source.id === id);
  const options = [
    ...storerooms.map((source) => sourceOption(source, t)),
    explained(supplier, t('plan.fromSupplier'), supply.supplierName),
  ];

  return (
    <DialogForm
      remedy={asking.remedy}
      compact
      route={loading.load}
      title={t('action.load')}
      okText={t('action.load')}
      lead={<SupplyLead supply={supply} />}
      initial={suggestedLoad(first)}
      onEdit={(values) => {
        asking.onEdit();
        setNamed(values.supplierName);
      }}
      toInput={({
        storeroomId,
        condition,
        codes,
        price,
        amount,
        supplierName,
        consigned,
        batch,
        purchaseOrderId,
        ...load
      }) => {
        if (!storeroomId && purchaseOrderId)
          return { ...load, price, amount, consigned, batch, purchaseOrderId, ...accepted() };
        if (!storeroomId) return { ...load, price, amount, supplierName, consigned, batch };
        const mixed = (sourceOf(storeroomId)?.conditions.length ?? 0) > 1;
        return { ...load, storeroomId, codes, condition: mixed ? condition : null };
      }}
      fields={(field, { storeroomId, ...values }) => {
        const source = sourceOf(storeroomId);
        const conditions = source?.conditions.map(({ condition }) => condition) ?? [];
        const anyPiece = t('plan.setAsideFirst');
        const likely = ordersFor(orders, [supply.productId], values.supplierName);
        const price = lineIn(orders.find(({ id }) => id === values.purchaseOrderId))?.price || listed || supply.price;
        const cost = costFields(field, values, { ...supply, price }, t);
        return [
          field.custom('storeroomId', <Radio.Group vertical options={options} />, {
            label: t('plan.source'),
            hint: storerooms.length === 0 ? t('plan.noneStored') : undefined,
          }),
          field.custom('quantity', <PackedQuantity product={supply} />, { hint: t('plan.room', { room }) }),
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
            (orders.length > 0 || !!values.purchaseOrderId) &&
            field.custom('purchaseOrderId', <OrderChoice orders={orders} likely={likely} />),
          ...(storeroomId ? [] : cost.filter(({ name }) => name !== 'supplierName' || !values.purchaseOrderId)),
          !storeroomId && consignedField(field),
          !storeroomId && field.text('batch', { label: t('stores.field.batch') }),
          backdate(field),
        ];
      }}
      success={({ tools, place }) => t('plan.loadedInto', { count: tools.length, place })}
      onDone={({ tools }) => {
        const stored = new Set(first.storerooms.flatMap(({ codes }) => codes));
        const labels = tools.filter(({ code }) => !stored.has(code));
        if (marked && labels.length > 0)
          show(<ToolLabels tools={labels.map(({ code }) => ({ code, productName, specification, brandName }))} />);
      }}
    />
  );
}

/** Fills a slot from a storeroom, or with a supplier's new tools. */
export function LoadDialog({ slot }: { slot: Pick<SlotRow, 'id'> }) {
  const t = useT();
  return (
    <WithFreshData title={t('action.load')} route={loading.supply} input={{ id: slot.id }}>
      {(supply, first) => <LoadForm supply={supply} first={first} />}
    </WithFreshData>
  );
}
