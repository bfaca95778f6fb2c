import { Button } from 'antd';
import { products } from '@shared/catalogue/products';
import type { Translate } from '@shared/core/i18n/messages';
import { newOrders } from '@shared/crib/new-orders';
import { cabinetOrderTypes, type CabinetOrderType } from '@shared/crib/order-flow';
import { replaceReason } from '@shared/crib/order-steps';
import { machineOptions } from '@shared/plant/machines';
import { cabinets } from '@shared/stock/cabinets';
import { stockLookups } from '@shared/stock/lookups';
import { returnReasons } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useClose, usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';
import { HeldLines, OldToolSelect, SlotsToEmpty, SlotsToFill } from './line-controls';
import { useAcceptedIfOwn } from './order-actions';

const wording = (t: Translate, type: CabinetOrderType) => ({
  title: t(`workOrder.new.${type}`),
  okText: t('workOrder.create'),
  initial: { name: t(cabinetOrderTypes.label(type)) },
});

const table = { wide: true, required: true };

function NewReplenishment() {
  const t = useT();
  const acceptedIfOwn = useAcceptedIfOwn();
  return (
    <DialogForm
      {...wording(t, 'replenish')}
      route={newOrders.replenish}
      toInput={acceptedIfOwn}
      fields={(field, { cabinetId }) => [
        field.text('name'),
        field.picker('receiverId', newOrders.refillers),
        field.picker('cabinetId', cabinets.options, { required: true }),
        field.picker('storeroomId', stockLookups.storerooms, { placeholder: t('workOrder.bestStocked') }),
        field.custom('lines', <SlotsToFill cabinetId={cabinetId} />, table),
        field.text('note', { wide: true }),
      ]}
      success={({ orders }) => t('workOrder.created', { code: orders.map(({ code }) => code).join(', ') })}
    />
  );
}

function NewReplacement() {
  const t = useT();
  const acceptedIfOwn = useAcceptedIfOwn();
  const can = useCan();
  const { initial, ...words } = wording(t, 'replace');
  return (
    <DialogForm
      {...words}
      route={newOrders.replace}
      toInput={acceptedIfOwn}
      initial={{ ...initial, reason: 'scrap' }}
      fields={(field, { holderId, receiverId }) => [
        field.text('name'),
        field.picker('receiverId', newOrders.receivers),
        field.picker('newSlotId', stockLookups.slots.unused),
        field.picker('productId', products.options, {
          label: t('workOrder.newTool'),
          placeholder: t('workOrder.slotsProduct'),
        }),
        can('cutter:tool:onBehalf') &&
          field.picker('holderId', lookups.users, {
            label: t('workOrder.toolHolder'),
            placeholder: t('workOrder.theReceiver'),
          }),
        field.custom('oldToolId', <OldToolSelect holderId={holderId ?? receiverId} />),
        field.picker('oldSlotId', stockLookups.slots.returned, { placeholder: t('workOrder.nearestSlot') }),
        field.picker('machineId', machineOptions),
        field.choice('reason', returnReasons, { only: replaceReason.options, wide: true }),
        field.text('note', { wide: true }),
      ]}
      success={({ code }) => t('workOrder.created', { code })}
    />
  );
}

function NewHandOver() {
  const t = useT();
  const acceptedIfOwn = useAcceptedIfOwn();
  return (
    <DialogForm
      {...wording(t, 'handOver')}
      route={newOrders.handOver}
      toInput={acceptedIfOwn}
      fields={(field, { holderId }) => [
        field.text('name'),
        field.picker('slotId', stockLookups.slots.parked, { label: t('workOrder.handOverSlot') }),
        field.picker('holderId', lookups.users, { label: t('workOrder.giver') }),
        field.picker('receiverId', newOrders.receivers),
        field.custom('lines', <HeldLines holderId={holderId} />, table),
        field.text('note', { wide: true }),
      ]}
      success={({ code }) => t('workOrder.created', { code })}
    />
  );
}

function NewCollection() {
  const t = useT();
  const acceptedIfOwn = useAcceptedIfOwn();
  const { initial, ...words } = wording(t, 'collect');
  return (
    <WithStoreroom title={words.title}>
      {(storeroomId) => (
        <DialogForm
          {...words}
          route={newOrders.collect}
          toInput={acceptedIfOwn}
          initial={{ ...initial, storeroomId }}
          fields={(field, { cabinetId }) => [
            field.text('name'),
            field.picker('receiverId', newOrders.receivers),
            field.picker('cabinetId', cabinets.options),
            field.picker('storeroomId', stockLookups.storerooms, { label: t('workOrder.storagePlace') }),
            field.custom('lines', <SlotsToEmpty cabinetId={cabinetId} />, table),
            field.picker('scrapSlotId', stockLookups.slots.returned, { placeholder: t('workOrder.scrapToo') }),
            field.text('note'),
          ]}
          success={({ code }) => t('workOrder.created', { code })}
        />
      )}
    </WithStoreroom>
  );
}

const forms = { replenish: NewReplenishment, replace: NewReplacement, handOver: NewHandOver, collect: NewCollection };

/** Asks what a new order is for, and gives way to that type's form. */
export function TypeDialog() {
  const t = useT();
  const close = useClose();
  const { show } = usePage();
  return (
    <Dialog title={t('workOrder.add')} width={660} footer={null}>
      <div className="order-types">
        {cabinetOrderTypes.values.map((type) => {
          const Form = forms[type];
          const choose = () => {
            close();
            show(<Form />);
          };
          return (
            <Button key={type} onClick={choose}>
              <strong>{t(cabinetOrderTypes.label(type))}</strong>
              <span className="muted">{t(`workOrder.purpose.${type}`)}</span>
            </Button>
          );
        })}
      </div>
    </Dialog>
  );
}
