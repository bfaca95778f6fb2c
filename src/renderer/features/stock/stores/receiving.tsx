// The dialogs that bring new tools onto the books.
import { Form } from 'antd';
import type { ComponentProps } from 'react';
import { suppliers } from '@shared/catalogue/suppliers';
import { deliveries, type AwaitedOrder } from '@shared/stock/deliveries';
import { stockLookups } from '@shared/stock/lookups';
import { openingStatuses, stores, type DeliveryLine } from '@shared/stock/stores';
import { toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '../ledger/use-has-cabinets';
import { PostingHint, useBackdateField } from '../ledger/posting';
import { ToolLabels } from '../ledger/ToolLabels';
import { useConsignedField, useHasConsignment } from './consigned-field';
import { firstLines, linesToSend, withOrder, type Draft } from './delivery-drafts';
import { DeliveryLines } from './DeliveryLines';
import { OrderChoice, ordersFor, useAcceptances } from './ordering';
import { WithFreshData, WithStoreroom } from './WithFreshData';

interface ReceiveProps {
  /** Fills in the first line. */
  productId?: number;
  /** Fills in what the order still awaits. */
  purchaseOrderId?: number;
}

export function ReceiveDialog(props: ReceiveProps) {
  const title = useT()('stores.receiveTitle');
  return (
    <WithStoreroom title={title}>
      {(storeroomId) => (
        <WithFreshData title={title} route={deliveries.awaited} input={{}}>
          {(orders) => <ReceiveForm {...props} storeroomId={storeroomId} orders={orders} />}
        </WithFreshData>
      )}
    </WithStoreroom>
  );
}

function OfferingChoice(props: ComponentProps<typeof OrderChoice>) {
  const form = Form.useFormInstance();
  const offer = (order?: AwaitedOrder) =>
    form.setFieldValue('lines', withOrder(form.getFieldValue('lines') as Draft[], order));
  return <OrderChoice {...props} onChoose={offer} />;
}

function ReceiveForm(props: ReceiveProps & { storeroomId?: number; orders: AwaitedOrder[] }) {
  const { productId, purchaseOrderId, storeroomId, orders } = props;
  const t = useT();
  const backdate = useBackdateField(t('stores.lateHint'));
  const consignedField = useConsignedField();
  const { show } = usePage();
  const { accepted, asking } = useAcceptances();
  const orderWith = (id?: number | null) => orders.find((order) => order.id === id);
  const lines = withOrder([{ key: 0, productId }], orderWith(purchaseOrderId)) as unknown as DeliveryLine[];
  return (
    <DialogForm
      {...asking}
      route={stores.receive}
      shortLabels
      width={orders.length > 0 ? 1040 : 960}
      title={t('stores.receiveTitle')}
      okText={t('action.receive')}
      initial={{ storeroomId, purchaseOrderId, lines }}
      toInput={(values) => ({
        ...values,
        ...(values.purchaseOrderId && { supplierName: undefined, ...accepted() }),
        lines: linesToSend(values.lines),
      })}
      fields={(field, values) => {
        const productIds = values.lines?.map((line) => line.productId) ?? [];
        const likely = ordersFor(orders, productIds, values.supplierName);
        const table = { order: orderWith(values.purchaseOrderId), takesOrders: orders.length > 0 };
        return [
          field.picker('storeroomId', stockLookups.storerooms),
          !values.purchaseOrderId &&
            field.custom(
              'supplierName',
              <NameInput from={suppliers.options} placeholder={t('stores.usualSupplier')} />,
            ),
          field.text('note', { label: t('stores.deliveryNote') }),
          backdate(field),
          consignedField(field),
          (orders.length > 0 || !!values.purchaseOrderId) &&
            field.custom('purchaseOrderId', <OfferingChoice orders={orders} likely={likely} />, { wide: true }),
          field.custom('lines', <DeliveryLines {...table} storeroomId={values.storeroomId ?? 0} />, {
            label: '',
            wide: true,
          }),
        ];
      }}
      success={({ tools, place, value, consigned }) =>
        t(consigned ? 'stores.receivedConsigned' : 'stores.received', {
          count: tools.length,
          consigned,
          place,
          value: formatMoney(value),
        })
      }
      onDone={({ labels }) => labels.length > 0 && show(<ToolLabels tools={labels} />)}
    />
  );
}

export const OpeningDialog = () => (
  <WithStoreroom optional title={useT()('action.opening')}>
    {(onlyId) => <OpeningForm onlyId={onlyId} />}
  </WithStoreroom>
);

function OpeningForm({ onlyId }: { onlyId?: number }) {
  const t = useT();
  const cabinets = useHasCabinets();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  const hasConsignment = useHasConsignment();
  const mayBeConsigned = (status?: string, condition?: string) =>
    hasConsignment && status === 'unused' && condition === 'new';
  return (
    <DialogForm
      route={stores.opening}
      shortLabels
      width={960}
      title={t('action.opening')}
      lead={t('stores.openingLead')}
      initial={{
        status: 'unused',
        condition: 'new',
        orgId: user.deptId,
        storeroomId: cabinets ? undefined : onlyId,
        lines: firstLines,
      }}
      toInput={({ slotId, storeroomId, holderId, orgId, lines, consigned, supplierName, ...values }) => ({
        ...values,
        ...(consigned && mayBeConsigned(values.status, values.condition) && { consigned, supplierName }),
        ...{ unused: { slotId, storeroomId }, inUse: { holderId }, grinding: { orgId } }[values.status ?? 'unused'],
        // A bin that was typed before the storeroom was given up is no longer shown.
        lines: linesToSend(lines).map((line) =>
          values.status === 'unused' && storeroomId ? line : Object.assign(line, { bin: '' }),
        ),
      })}
      fields={(field, { status, storeroomId, condition, consigned }) => [
        field.choice('status', toolStatuses, { only: openingStatuses, wide: true }),
        status === 'unused' &&
          field.picker(
            'storeroomId',
            stockLookups.storerooms,
            cabinets ? { placeholder: t('stores.either') } : { required: true },
          ),
        status === 'unused' &&
          cabinets &&
          field.picker('slotId', stockLookups.slots.unused, { placeholder: t('stores.either') }),
        status === 'inUse' && field.picker('holderId', lookups.users, { required: true }),
        status === 'grinding' && field.picker('orgId', lookups.orgs, { required: true }),
        field.choice('condition', toolConditions),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { label: t('stores.asOf'), hint: <PostingHint /> }),
        mayBeConsigned(status, condition) && field.flag('consigned'),
        mayBeConsigned(status, condition) &&
          !!consigned &&
          field.custom('supplierName', <NameInput from={suppliers.options} placeholder={t('stores.usualSupplier')} />),
        field.custom('lines', <DeliveryLines storeroomId={(status === 'unused' && storeroomId) || undefined} />, {
          label: '',
          wide: true,
        }),
        field.text('note', { wide: true }),
      ]}
      success={({ tools, place }) => t('stores.opened', { count: tools.length, place })}
      onDone={({ labels }) => labels.length > 0 && show(<ToolLabels tools={labels} />)}
    />
  );
}
