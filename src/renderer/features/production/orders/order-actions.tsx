import { Alert, Flex } from 'antd';
import type { ComponentType, ReactNode } from 'react';
import type { Route } from '@shared/core/api/route';
import {
  productionOrderFlow,
  productionOrderStatus,
  type ProductionOrderAction,
  type ProductionOrderStatus,
} from '@shared/production/flow';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders, type ProductionOrderDetails, type ProductionOrderRow } from '@shared/production/orders';
import type { Verdict } from '@shared/production/outlook';
import { planning } from '@shared/production/planning';
import { betweenOperations, openQueues, readyFor } from '@shared/production/quantities';
import { reporting } from '@shared/production/reporting';
import { useRead } from '@renderer/api/queries';
import { command, type Action } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { Added } from '@renderer/kit/record/Added';
import { useT } from '@renderer/state/i18n';
import { PlanDialog } from '../plans/PlanDialog';
import { ReportDialog } from '../plans/ReportDialog';
import { useScheduling } from '../schedule/schedule-actions';
import { ChangeDialog } from './ChangeDialog';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** What an order's ended jobs have left to be dealt with. With `finishing`, what all of its jobs would leave. */
    orderLeftovers: ComponentType<{ id: number; finishing?: boolean }>;
  }
}

interface Props {
  id: number;
  code: string;
}

function ReasonDialog({ id, code, action }: Props & { action: 'pause' | 'cancel' | 'reopen' }) {
  const t = useT();
  const label = t(`production.verb.${action}`);
  return (
    <DialogForm
      compact
      route={orderActions[action]}
      title={`${label} · ${code}`}
      okText={label}
      lead={t(`productionOrder.lead.${action}`)}
      initial={{ id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

/** Names the pieces that lie between an order's operations, if any do. */
export function Unfinished({ order, title }: { order: ProductionOrderDetails; title: string }) {
  const t = useT();
  const lines = betweenOperations(order.steps).map((pieces) => t('productionOrder.between', pieces));
  return (
    lines.length > 0 && <Alert type="warning" showIcon title={title} description={lines.join(t('common.separator'))} />
  );
}

/** Says beforehand what would stand in the way. */
function FinishDialog({ id, code }: Props) {
  const t = useT();
  const { data: order } = useRead(productionOrders.get, { id });
  const label = t('production.verb.finish');
  const short = !!order && order.stocked < order.quantity;
  const queues = order && openQueues(order, order.steps);
  const away = order?.steps.find(({ piecesOut }) => piecesOut > 0);
  const lead = order && queues && (
    <Flex vertical gap={8}>
      {t('productionOrder.lead.finish', { stocked: order.stocked, quantity: order.quantity })}
      {queues.inspect + queues.reworked + queues.stockIn > 0 && (
        <Alert type="warning" showIcon title={t('production.error.openQueues', { code, ...queues })} />
      )}
      {away && (
        <Alert
          type="warning"
          showIcon
          title={t('outsource.error.piecesOut', { code, pieces: away.piecesOut, operation: away.name })}
        />
      )}
      <Unfinished order={order} title={t('productionOrder.willBeLeft')} />
      <Added to="orderLeftovers" props={{ id, finishing: true }} />
    </Flex>
  );
  return (
    <DialogForm
      compact
      route={orderActions.finish}
      title={`${label} · ${code}`}
      okText={label}
      lead={lead}
      initial={{ id }}
      fields={(field) => [
        field.text('reason', { required: short, label: t(short ? 'productionOrder.whyShort' : 'field.note') }),
      ]}
      success={() => t('productionOrder.finished', { code })}
    />
  );
}

function isComplete(order: ProductionOrderRow) {
  const { inspect, reworked, stockIn } = readyFor(order);
  const mayFinish = order.own && productionOrderFlow[order.status].includes('finish');
  return mayFinish && order.stocked >= order.quantity && inspect + reworked + stockIn === 0;
}

/** A short order needs a reason of its own, so it is finished by itself. */
export function useFinishTicked() {
  const t = useT();
  const bulk = useBulk();
  return (ticked: readonly ProductionOrderRow[]) =>
    bulk(ticked, {
      label: t('production.verb.finish'),
      route: orderActions.finish,
      suits: isComplete,
      lead: t('productionOrder.finishTicked'),
      name: ({ code, partName }) => `${code} · ${partName}`,
      about: ({ stocked, quantity }) => t('productionOrder.stockedOf', { stocked, quantity }),
      input: ({ id }) => ({ id }),
      remarks: ({ unfinished }) => unfinished.map((pieces) => t('productionOrder.between', pieces)),
    });
}

/** Without the optional figures, an action that they would rule out is offered, and the server explains. */
interface OrderToActOn {
  id: number;
  code: string;
  status: ProductionOrderStatus;
  own?: boolean;
  started?: boolean;
  quantity?: number;
  stocked?: number;
  unplanned?: number;
  goodParts?: number;
  short?: boolean;
  verdict?: Verdict | null;
}

/** `schedule` is planning too, by the schedule where `plan` is by hand. */
type Offered = 'schedule' | Exclude<ProductionOrderAction, 'handleLots' | 'sendOut' | 'receiveBack'>;

const usualOrder: readonly Offered[] = [
  'report',
  'resume',
  'finish',
  'schedule',
  'plan',
  'change',
  'pause',
  'reopen',
  'cancel',
  'remove',
];

function nextStep({
  status,
  quantity = Infinity,
  stocked = 0,
  unplanned = 0,
  goodParts = 0,
}: OrderToActOn): Offered | undefined {
  if (status === productionOrderStatus.toPlan) return 'schedule';
  if (status === productionOrderStatus.paused) return 'resume';
  if (status !== productionOrderStatus.underway) return undefined;
  if (stocked >= quantity) return 'finish';
  // All that was planned is made, and the rest has no plan.
  return unplanned > 0 && goodParts + unplanned >= quantity ? 'schedule' : 'report';
}

/** What an order's status allows, the next step first and primary. */
export function useOrderActions() {
  const t = useT();
  const { show } = usePage();
  const scheduling = useScheduling();

  return (order: OrderToActOn): Action[] => {
    const { id, code, status, started, own = true, unplanned, short, verdict } = order;
    const lacksPlans = status === productionOrderStatus.toPlan || !!unplanned || short;
    const opening = (
      name: ProductionOrderAction,
      { permission }: Pick<Route, 'permission'>,
      dialog: ReactNode,
    ): Action => ({
      label: t(`production.verb.${name}`),
      permission,
      run: () => show(dialog),
    });
    const withReason = (name: 'pause' | 'cancel' | 'reopen') =>
      opening(name, orderActions[name], <ReasonDialog id={id} code={code} action={name} />);
    const cancelled = status === productionOrderStatus.cancelled;
    const confirm = t(cancelled ? 'productionOrder.askRemoveCancelled' : 'productionOrder.askRemove', { code });
    const removal = { danger: true, confirm, success: t('kit.deleted') };

    const actions: Record<Offered, Action | false> = {
      schedule:
        status !== productionOrderStatus.paused &&
        (lacksPlans ? scheduling.orders([id]) : verdict === 'atRisk' && scheduling.again(id)),
      plan: { ...opening('plan', planning.add, <PlanDialog orderId={id} />), label: t('schedulePreview.byHand') },
      change: opening('change', orderActions.change, <ChangeDialog orderId={id} />),
      report: { ...opening('report', reporting.report, <ReportDialog orderId={id} />), label: t('output.report') },
      finish: started !== false && opening('finish', orderActions.finish, <FinishDialog id={id} code={code} />),
      pause: withReason('pause'),
      resume: command(t('production.verb.resume'), orderActions.resume, { id }),
      reopen: withReason('reopen'),
      cancel: !started && { ...withReason('cancel'), danger: true },
      remove: !started && command(t('production.verb.remove'), orderActions.remove, { id }, removal),
    };
    const next = nextStep(order);
    return [...new Set(next ? [next, ...usualOrder] : usualOrder)].flatMap((name) => {
      // On another's order a workshop only reports its work.
      const isAllowed = productionOrderFlow[status].includes(name === 'schedule' ? 'plan' : name);
      const action = (own || name === 'report') && isAllowed && actions[name];
      return action ? [{ ...action, primary: name === next }] : [];
    });
  };
}
