import { App } from 'antd';
import type { Received } from '@shared/core/api/route';
import type { CabinetOrderDetails, CabinetOrderRow } from '@shared/crib/cabinet-orders';
import { newOrders } from '@shared/crib/new-orders';
import {
  cabinetOrderActions,
  cabinetOrderStatuses,
  nextOrderStatus,
  receiverActions,
  type CabinetOrderAction,
} from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import { report } from '@renderer/api/report';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { OverrideDialog } from '../override/OverrideDialog';
import { showWarnings, stopIn } from '../override/stops';
import { OldToolDialog } from './line-dialogs';

type DialogStep = 'reassign' | 'flag' | 'clearFlag' | 'terminate';

function StepDialog({ order, action }: { order: CabinetOrderRow; action: DialogStep }) {
  const t = useT();
  const label = t(cabinetOrderActions.label(action));
  const lead = t(`workOrder.${action === 'clearFlag' ? 'clear' : action}Lead`, { person: order.receiverName });
  const form = { compact: true, title: `${label} · ${order.code}`, okText: label, lead, initial: { id: order.id } };
  if (action === 'reassign')
    return (
      <DialogForm
        {...form}
        route={orderSteps.reassign}
        fields={(field) => [
          field.picker('receiverId', order.type === 'replenish' ? newOrders.refillers : newOrders.receivers),
        ]}
      />
    );
  if (action === 'clearFlag')
    return <DialogForm {...form} route={orderSteps.clearFlag} fields={(field) => [field.text('note')]} />;
  return <DialogForm {...form} route={orderSteps[action]} fields={(field) => [field.text('reason')]} />;
}

type PlainStep = 'accept' | 'start' | 'deposit' | 'pickUp' | 'finish' | 'settle' | 'cancel' | 'renewCode';

const cabinetSteps = ['load', 'collect', 'takeNew', 'depositOld', 'deposit', 'pickUp'] as const;

/** Whether the state table, the user's permissions and their part in the order all allow an action. */
export function useMayDo() {
  const can = useCan();
  const { userId } = useAccount().user;
  return (order: CabinetOrderRow, action: CabinetOrderAction) => {
    if (!nextOrderStatus(order, action) || !can(orderSteps[action].permission)) return false;
    if (action === 'deposit') return order.holderId === userId || can('cutter:tool:onBehalf');
    return !receiverActions.includes(action) || order.receiverId === userId;
  };
}

export function useTickedOrders() {
  const t = useT();
  const bulk = useBulk();
  const mayDo = useMayDo();
  return (ticked: readonly CabinetOrderRow[]) =>
    (['accept', 'settle'] as const).map((action) =>
      bulk(ticked, {
        label: t(cabinetOrderActions.label(action)),
        route: orderSteps[action],
        suits: (order) => mayDo(order, action) && !(action === 'settle' && order.abnormal),
        name: ({ code, name }) => `${code} · ${name}`,
        about: ({ cabinetName, receiverName, done, quantity }) =>
          `${cabinetName} · ${receiverName} · ${done} / ${quantity}`,
        input: ({ id }) => ({ id }),
      }),
    );
}

/** Gives a new order's input, accepted at once if it is the user's own: that needs nobody else's word. */
export function useAcceptedIfOwn() {
  const { userId } = useAccount().user;
  return <Values extends { receiverId?: number }>(values: Values) => ({
    ...values,
    accept: values.receiverId === userId,
  });
}

/** What the user can do to an order. The steps at the cabinet are offered only with its details, which say where. */
export function useOrderActions() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  const mayDo = useMayDo();

  function announce({ code, status, abnormal }: Received<typeof orderSteps.accept>) {
    const params = { code, status: { key: cabinetOrderStatuses.label(status) } };
    if (abnormal) message.warning(t('workOrder.nowFlagged', params));
    else message.success(t('workOrder.nowIs', params));
  }

  async function takeNew(id: number) {
    try {
      const taken = await submit(orderSteps.takeNew, { id }, { quiet: true });
      announce(taken);
      showWarnings(taken);
    } catch (error) {
      const stop = stopIn(error);
      if (stop) show(<OverrideDialog stop={stop} onAllowed={() => takeNew(id)} />);
      else if (!(error instanceof ApiError)) throw error;
      else if (!error.announced) report(error);
    }
  }

  /** Line by line: a refusal stops it there, and what came before stays loaded. */
  function loadAll({ id, lines }: CabinetOrderDetails): MaybeAction {
    const ready = lines
      .map((line) => ({ id, lineId: line.id, quantity: Math.min(line.setAside, line.left) }))
      .filter(({ quantity }) => quantity > 0);
    const count = ready.reduce((total, { quantity }) => total + quantity, 0);
    async function run() {
      for (const line of ready) await submit(orderSteps.load, line);
      message.success(t('workOrder.loadedAll', { count }));
    }
    const confirm = t('workOrder.ask.loadAll', { count });
    return count > 0 && { label: t('workOrder.loadAll'), primary: true, confirm, run };
  }

  return (order: CabinetOrderRow, details?: CabinetOrderDetails) => {
    const { id, code, type, abnormal, done, quantity } = order;
    const offer = (action: CabinetOrderAction, run: Action['run'], more?: Partial<Action>): MaybeAction =>
      mayDo(order, action) && { label: t(cabinetOrderActions.label(action)), run, ...more };
    const step = (action: PlainStep, more?: Partial<Action>) =>
      offer(action, () => submit(orderSteps[action], { id }).then(announce), more);
    const ask = (action: DialogStep, more?: Partial<Action>) =>
      offer(action, () => show(<StepDialog order={order} action={action} />), more);

    const byLines = type === 'replenish' || type === 'collect';
    const short = byLines && (details?.lines ?? [order]).some((line) => line.done < line.quantity);
    const line = details?.lines[0];
    const about = line && { slot: line.slotName, product: line.product ?? '', person: order.holderName ?? '' };
    const primary = true;
    const toBegin = mayDo(order, 'accept') || mayDo(order, 'start');

    return {
      atCabinet: !toBegin && cabinetSteps.some((action) => mayDo(order, action)) && (short || !byLines),
      next: [
        step('accept', { primary }),
        step('start', { primary }),
        details && mayDo(order, 'load') && loadAll(details),
        about && offer('takeNew', () => takeNew(id), { primary, confirm: t('workOrder.ask.takeNew', about) }),
        line && offer('depositOld', () => show(<OldToolDialog order={details} line={line} />), { primary }),
        about && step('deposit', { primary: !toBegin, confirm: t('workOrder.ask.deposit', about) }),
        about && step('pickUp', { primary, confirm: t('workOrder.ask.pickUp', about) }),
        step('finish', short ? { confirm: t('workOrder.ask.finishShort', { code, done, quantity }) } : { primary }),
        abnormal ? ask('clearFlag') : step('settle', { primary }),
      ],
      others: [
        ask('reassign'),
        !abnormal && ask('flag'),
        step('cancel', { danger: true, confirm: t('workOrder.ask.cancel', { code }) }),
        ask('terminate', { danger: true }),
      ],
      renew: step('renewCode', details?.qrExpired ? {} : { confirm: t('workOrder.ask.renewCode') }),
    };
  };
}
