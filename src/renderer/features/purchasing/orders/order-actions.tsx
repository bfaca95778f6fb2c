import { App } from 'antd';
import { orderAllows, purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders, type PurchaseOrderRow } from '@shared/purchasing/orders';
import { stores } from '@shared/stock/stores';
import { call } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { ReceiveDialog } from '@renderer/features/stock/stores/receiving';
import { command, editAction, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { usePage } from '@renderer/kit/page-context';
import { downloadAndSave } from '@renderer/kit/save-file';
import { useT } from '@renderer/state/i18n';
import { OrderForm } from './OrderForm';
import { OrderSheet } from './OrderSheet';

interface StepProps {
  order: PurchaseOrderRow;
  step: 'reject' | 'closeShort' | 'cancel';
}

function ReasonDialog({ order: { id, version, code, open }, step }: StepProps) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={purchaseOrders[step] as typeof purchaseOrders.reject}
      title={`${t(`purchaseOrder.${step}`)} · ${code}`}
      lead={t(`purchaseOrder.lead.${step}`, { total: open })}
      initial={{ id, ...(step === 'reject' && { version }) }}
      fields={(field) => [field.note('reason')]}
    />
  );
}

function PromiseDialog({ order: { id, code, promisedOn } }: Pick<StepProps, 'order'>) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={purchaseOrders.promise}
      title={`${t('purchaseOrder.promise')} · ${code}`}
      lead={t('purchaseOrder.lead.promise')}
      initial={{ id, promisedOn: promisedOn ?? undefined }}
      fields={(field) => [field.date('promisedOn'), field.note('reason')]}
    />
  );
}

/** What can be done with an order, its next step first. */
export function useOrderActions() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();

  return (order: PurchaseOrderRow): MaybeAction[] => {
    const { id, version, code, supplierName: supplier } = order;
    const named = { code, supplier, amount: formatMoney(order.amount) };
    const withReason = (step: StepProps['step']) =>
      orderAllows(order, step) && {
        label: t(`purchaseOrder.${step}`),
        permission: purchaseOrders[step],
        danger: step !== 'closeShort',
        run: () => show(<ReasonDialog order={order} step={step} />),
      };
    async function place() {
      const { status } = await submit(purchaseOrders.place, { id, version });
      message.success(t('purchaseOrder.fact', { label: code, value: t(purchaseOrderStatuses.label(status)) }));
    }
    const edit = async () => show(<OrderForm order={await call(purchaseOrders.get, { id })} />);
    return [
      orderAllows(order, 'place') && {
        label: t('purchaseOrder.place'),
        permission: purchaseOrders.place,
        primary: true,
        confirm: t('purchaseOrder.placeQuestion', named),
        run: place,
      },
      orderAllows(order, 'approve') &&
        command(
          t('purchaseOrder.approve'),
          purchaseOrders.approve,
          { id, version },
          { primary: true, confirm: t('purchaseOrder.approveQuestion', named) },
        ),
      withReason('reject'),
      orderAllows(order, 'receive') && {
        label: t('action.receive'),
        permission: stores.receive,
        primary: true,
        run: () => show(<ReceiveDialog purchaseOrderId={id} />),
      },
      order.status === 'draft' && editAction(t, purchaseOrders.edit, edit),
      { label: t('action.print'), run: () => show(<OrderSheet id={id} />) },
      {
        label: t('purchaseOrder.excel'),
        permission: purchaseOrders.workbook,
        run: () => downloadAndSave(purchaseOrders.workbook, { id }),
      },
      order.status !== 'draft' && orderAllows(order, 'edit') && editAction(t, purchaseOrders.edit, edit),
      orderAllows(order, 'receive') && {
        label: t('purchaseOrder.promise'),
        permission: purchaseOrders.promise,
        run: () => show(<PromiseDialog order={order} />),
      },
      withReason('closeShort'),
      orderAllows(order, 'reopen') &&
        command(
          t('action.reopen'),
          purchaseOrders.reopen,
          { id },
          { confirm: t('purchaseOrder.reopenQuestion', { code, total: order.closedShort }) },
        ),
      withReason('cancel'),
    ];
  };
}
