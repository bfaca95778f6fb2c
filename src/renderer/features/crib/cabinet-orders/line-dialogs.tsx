import { useState } from 'react';
import { products } from '@shared/catalogue/products';
import { stockLookups } from '@shared/stock/lookups';
import { loadSources, orderSteps, replaceReason } from '@shared/crib/order-steps';
import { returnReasons } from '@shared/stock/tool-flow';
import type { CabinetOrderDetails, CabinetOrderLine } from '@shared/crib/cabinet-orders';
import { useRead } from '@renderer/api/queries';
import { useSupplierPrice } from '@renderer/features/catalogue/prices/supplier-price';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useConsignedField } from '@renderer/features/stock/stores/consigned-field';
import { costFields, PackedQuantity } from '@renderer/features/stock/stores/delivery-fields';

interface Props {
  order: CabinetOrderDetails;
  line: CabinetOrderLine;
}

export function LoadLineDialog({ order, line }: Props) {
  const t = useT();
  const can = useCan();
  const consignedField = useConsignedField();
  const { slotName: slot, left, setAside, storeroomName } = line;
  const product = useRead(products.get, { id: line.productId ?? 0 }, { enabled: can(products.get), quiet: true }).data;
  const [named, setNamed] = useState<string | null>();
  const price = useSupplierPrice(product?.id, named);
  const priced = product && price ? { ...product, price } : product;
  return (
    <DialogForm
      compact
      route={orderSteps.load}
      title={t('workOrder.action.load')}
      okText={t('workOrder.action.load')}
      lead={t('workOrder.loadLead', { slot, product: line.product ?? '', left })}
      initial={{ id: order.id, lineId: line.id, quantity: Math.min(setAside || left, left), source: 'storeroom' }}
      onEdit={(values) => setNamed(values.supplierName)}
      toInput={(values) =>
        values.source === 'supplier'
          ? values
          : { ...values, price: null, amount: null, supplierName: null, consigned: null, batch: null }
      }
      fields={(field, { source, ...values }) => [
        field.custom('quantity', <PackedQuantity product={product} />),
        field.choice('source', loadSources),
        source === 'storeroom' &&
          field.picker('storeroomId', stockLookups.storerooms, {
            placeholder: storeroomName ?? undefined,
            required: !storeroomName,
          }),
        ...(source === 'supplier' && can('cutter:tool:load')
          ? [...costFields(field, values, priced, t), consignedField(field)]
          : []),
        source === 'supplier' && field.text('batch'),
      ]}
    />
  );
}

export function CollectLineDialog({ order, line }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={orderSteps.collect}
      title={t('workOrder.action.collect')}
      okText={t('workOrder.action.collect')}
      lead={t('workOrder.collectLead', { slot: line.slotName, left: line.left })}
      initial={{ id: order.id, lineId: line.id, counted: line.left }}
      fields={(field) => [
        field.number('counted', { hint: t('workOrder.countedHint') }),
        field.picker('storeroomId', stockLookups.storerooms, { placeholder: order.storeroomName ?? undefined }),
      ]}
    />
  );
}

export function OldToolDialog({ order, line }: Props) {
  const t = useT();
  const { oldSlotName: slot, oldProduct, oldCode } = line;
  return (
    <DialogForm
      compact
      route={orderSteps.depositOld}
      title={t('workOrder.action.depositOld')}
      okText={t('workOrder.action.depositOld')}
      lead={slot ? t('workOrder.oldLead', { product: oldProduct ?? '', slot }) : t('workOrder.consumable')}
      initial={{ id: order.id, reason: replaceReason.safeParse(order.reason).data, missing: false }}
      toInput={(values) => ({ ...values, oldCode: values.oldCode?.trim() || null })}
      fields={(field, { missing }) => [
        ...(slot && !missing
          ? [
              field.choice('reason', returnReasons, { only: replaceReason.options, wide: true }),
              field.text('oldCode', { placeholder: oldCode ?? undefined, hint: t('workOrder.oldCodeHint') }),
            ]
          : []),
        field.flag('missing'),
      ]}
    />
  );
}
