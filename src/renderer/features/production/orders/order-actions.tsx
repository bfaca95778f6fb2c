import type { ReactNode } from 'react';
import type { Route } from '@shared/core/api/route';
import {
  productionOrderFlow,
  productionOrderStatus,
  type ProductionOrderAction,
  type ProductionOrderStatus,
} from '@shared/production/flow';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { command, type Action } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { PlanDialog } from '../plans/PlanDialog';
import { ReportDialog } from '../plans/ReportDialog';
import { FinishDialog, ReasonDialog } from './order-dialogs';

/** Without the optional figures, an action that they would rule out is offered, and the server explains. */
interface OrderToActOn {
  id: number;
  code: string;
  status: ProductionOrderStatus;
  own?: boolean;
  started?: boolean;
  quantity?: number;
  stocked?: number;
}

type Offered = Exclude<ProductionOrderAction, 'handleLots'>;

const usualOrder: readonly Offered[] = ['report', 'resume', 'finish', 'plan', 'pause', 'reopen', 'cancel', 'remove'];

function nextStep({ status, quantity = Infinity, stocked = 0 }: OrderToActOn): Offered | undefined {
  if (status === productionOrderStatus.toPlan) return 'plan';
  if (status === productionOrderStatus.paused) return 'resume';
  if (status !== productionOrderStatus.underway) return undefined;
  return stocked >= quantity ? 'finish' : 'report';
}

/** What an order's status allows, the next step first and primary. */
export function useOrderActions() {
  const t = useT();
  const { show } = usePage();

  return (order: OrderToActOn): Action[] => {
    const { id, code, status, started, own = true } = order;
    const opening = (name: Offered, { permission }: Pick<Route, 'permission'>, dialog: ReactNode): Action => ({
      label: t(`production.verb.${name}`),
      permission,
      run: () => show(dialog),
    });
    const withReason = (name: 'pause' | 'cancel' | 'reopen') =>
      opening(name, orderActions[name], <ReasonDialog id={id} code={code} action={name} />);
    const confirm = t(
      `productionOrder.${status === productionOrderStatus.cancelled ? 'askRemoveCancelled' : 'askRemove'}`,
      {
        code,
      },
    );
    const removal = { danger: true, confirm, success: t('kit.deleted') };

    const actions: Record<Offered, Action | false> = {
      plan: opening('plan', planning.add, <PlanDialog orderId={id} />),
      report: opening('report', reporting.report, <ReportDialog orderId={id} />),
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
      const action = (own || name === 'report') && productionOrderFlow[status].includes(name) && actions[name];
      return action ? [{ ...action, primary: name === next }] : [];
    });
  };
}
