import { Flex } from 'antd';
import type { Sent } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { priorities, productionOrderStatus } from '@shared/production/flow';
import { changeable, orderActions } from '@shared/production/order-actions';
import { productionOrders, type ProductionOrderDetails } from '@shared/production/orders';
import { pieces, surplusOf } from '@shared/production/quantities';
import { lookups } from '@shared/system/lookups';
import { useEffect, useState } from 'react';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { useScheduling } from '../schedule/schedule-actions';

type Form = Partial<Sent<typeof orderActions.change>>;

/** What the quantity that has been typed would lead to. */
function consequence(order: ProductionOrderDetails, typed: unknown, t: Translate) {
  const { data: quantity = order.quantity } = pieces.safeParse(typed);
  if (quantity === order.quantity || quantity < order.goodParts)
    return order.goodParts > 0 ? t('orderChange.atLeast', { made: order.goodParts }) : undefined;
  if (quantity > order.quantity)
    return order.status === productionOrderStatus.toPlan
      ? undefined
      : t('orderChange.more', { pieces: quantity - order.quantity });
  const surplus = surplusOf({ ...order, quantity }, order.steps).map((one) => t('orderChange.surplus', one));
  const isPlanned = order.steps.some(({ plans }) => plans.length > 0);
  return [...(isPlanned ? [t('orderChange.fewer')] : []), ...surplus].map((line) => <div key={line}>{line}</div>);
}

function Made({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const { code, partName, quantity, goodParts, stocked, shipped, steps, started } = order;
  return (
    <Flex vertical>
      <strong>{`${code} · ${partName} × ${quantity}`}</strong>
      <span className="muted">
        {started ? t('orderChange.made', { goodParts, stocked, shipped }) : t('orderChange.nothingMade')}
      </span>
      {started && steps.length > 1 && (
        <span className="muted">{steps.map(({ name, good }) => `${name} ${good}`).join(' → ')}</span>
      )}
    </Flex>
  );
}

function ChangeForm({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const [opened] = useState(order);
  const { id, code, quantity, dueDate, priority, orgId } = opened;
  // Only what was typed over is sent, so that nobody's change since the dialog opened is undone unseen.
  const toInput = (values: Form): Form => ({
    ...values,
    ...Object.fromEntries(changeable.filter((name) => values[name] === opened[name]).map((name) => [name, undefined])),
  });
  const { maySchedule, fromForm } = useScheduling();
  const previewing = maySchedule && order.steps.some(({ plans }) => plans.length > 0);
  const preview = {
    run: (change: Sent<typeof orderActions.change>, close: () => void) => fromForm({ change }, close),
    sendText: t('schedulePreview.action.changeOnly'),
  };
  const label = (name: (typeof changeable)[number]) => ({ label: t(`orderChange.field.${name}`) });
  return (
    <DialogForm
      compact
      route={orderActions.change}
      title={t('orderChange.title')}
      okText={t(previewing ? 'schedulePreview.action.see' : 'production.verb.change')}
      instead={previewing ? preview : undefined}
      lead={<Made order={order} />}
      initial={{ id, quantity, dueDate, priority, orgId }}
      toInput={toInput}
      fields={(field, values) => [
        field.number('quantity', { ...label('quantity'), min: 1, hint: consequence(order, values.quantity, t) }),
        field.date('dueDate', label('dueDate')),
        field.choice('priority', priorities, label('priority')),
        field.picker('orgId', lookups.orgs, label('orgId')),
        field.text('reason'),
      ]}
      success={() => t('orderChange.done', { code })}
    />
  );
}

/** Changes an order's quantity, due date, priority and workshop. It waits for a fresh read, since the form starts from it. */
export function ChangeDialog({ orderId }: { orderId: number }) {
  const t = useT();
  const query = useRead(productionOrders.get, { id: orderId }, { quiet: true });
  const { data, error, isFetchedAfterMount, refetch } = query;
  // The order's page has this answer already, so nothing else would ask for it.
  useEffect(() => void refetch({ cancelRefetch: false }), [refetch]);
  if (data && isFetchedAfterMount) return <ChangeForm order={data} />;
  return (
    <Dialog title={t('orderChange.title')} footer={null}>
      {error ? <Failure message={error.message} onRetry={() => refetch()} /> : <Loading />}
    </Dialog>
  );
}
